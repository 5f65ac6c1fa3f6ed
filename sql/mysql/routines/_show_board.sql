CREATE PROCEDURE _show_board(
  IN in_variant VARCHAR(16) CHARSET ascii COLLATE ascii_bin,
  IN in_board   VARCHAR(89) CHARSET ascii COLLATE ascii_bin)
  COMMENT 'Private. A board as a result set. Columns cannot be computed, so each width has a SELECT.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  SELECT MID(in_board, place, 1) AS `1`, MID(in_board, place + 1, 1) AS `2`,
         MID(in_board, place + 2, 1) AS `3`
  FROM cells WHERE variant = in_variant AND col_no = 1 ORDER BY cell;
END
