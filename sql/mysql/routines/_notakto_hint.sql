CREATE PROCEDURE _notakto_hint(
  IN in_variant VARCHAR(16) CHARSET ascii COLLATE ascii_bin,
  IN in_board   VARCHAR(89) CHARSET ascii COLLATE ascii_bin)
  COMMENT 'Private. What hint() shows in Notakto, which has no distances.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_moves VARCHAR(81) CHARSET ascii COLLATE ascii_bin;
  DECLARE v_best INT;
  DECLARE CONTINUE HANDLER FOR NOT FOUND BEGIN END; -- A finished game has no best move.

  CALL _notakto_moves(in_board, v_moves);
  CALL _notakto_choose(in_variant, in_board, 'perfect', 0, v_best);

  SELECT cell, board_number, row_no AS `row`, col_no AS col,
         IF(MID(v_moves, cell, 1) IN ('w', 'W'), 'win', 'loss') AS verdict, cell = v_best AS is_best
  FROM cells
  WHERE variant = in_variant AND MID(v_moves, cell, 1) <> '.'
  ORDER BY is_best DESC, verdict DESC, cell;
END
