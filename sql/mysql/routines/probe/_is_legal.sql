CREATE PROCEDURE _is_legal(
  IN  in_variant VARCHAR(16) CHARSET ascii,
  IN  in_board   VARCHAR(89) CHARSET ascii,
  OUT out_legal  BOOLEAN)
  COMMENT 'Private. Whether a grid can come up in play: the sides took turns, the side to move has no line,
           and one move could have made all the lines of the other side.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  -- Each side's cells, as the bits of a number.
  DECLARE v_x INT DEFAULT CONV(REPLACE(REPLACE(REPLACE(in_board, '_', '0'), 'o', '0'), 'x', '1'), 2, 10);
  DECLARE v_o INT DEFAULT CONV(REPLACE(REPLACE(REPLACE(in_board, '_', '0'), 'x', '0'), 'o', '1'), 2, 10);
  DECLARE v_x_lead INT DEFAULT BIT_COUNT(v_x) - BIT_COUNT(v_o);
  DECLARE v_mover INT DEFAULT IF(v_x_lead = 0, v_x, v_o);

  SELECT v_x_lead IN (0, 1) AND BIT_OR(line) & v_mover = 0 AND BIT_AND(line) <> 0 INTO out_legal
  FROM grid_lines
  WHERE variant = in_variant AND (line & v_x = line OR line & v_o = line);
END
