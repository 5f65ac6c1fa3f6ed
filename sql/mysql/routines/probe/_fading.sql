CREATE PROCEDURE _fading(
  IN  in_variant VARCHAR(16) CHARSET ascii,
  IN  in_board   VARCHAR(89) CHARSET ascii,
  OUT out_board  VARCHAR(89) CHARSET ascii)
  COMMENT 'Private. A board with a capital for the mark that goes next: one that a move takes away, or else
           one that the best reply does. It reads the graph, so it needs no rule.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_place INT;

  SELECT COALESCE(MIN(IF(MID(m.board, c.place, 1) = '_', c.place, NULL)),
                  MIN(IF(MID(reply.board, c.place, 1) = '_', c.place, NULL)))
  INTO v_place
  FROM graph_moves AS m
  STRAIGHT_JOIN cells AS c ON c.variant = in_variant AND MID(in_board, c.place, 1) <> '_'
  LEFT JOIN graph_moves AS reply ON reply.variant = in_variant AND reply.parent = m.board AND reply.is_best
  WHERE m.variant = in_variant AND m.parent = in_board;

  SET out_board = COALESCE(INSERT(in_board, v_place, 1, UPPER(MID(in_board, v_place, 1))), in_board);
END
