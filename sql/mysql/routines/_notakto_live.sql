CREATE PROCEDURE _notakto_live(
  IN  in_variant VARCHAR(16) CHARSET ascii COLLATE ascii_bin,
  IN  in_board   VARCHAR(89) CHARSET ascii COLLATE ascii_bin,
  OUT out_legal  BOOLEAN,
  OUT out_live   VARCHAR(17) CHARSET ascii COLLATE ascii_bin)
  COMMENT 'Private. Whether every board has a row, and the numbers of the live ones; NULL if none is.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  SELECT 10 * COUNT(*) - 1 = LENGTH(in_board),
         GROUP_CONCAT(IF(b.live, c.board_number, NULL) ORDER BY c.cell SEPARATOR ' ')
  INTO out_legal, out_live
  FROM cells AS c
  STRAIGHT_JOIN notakto_boards AS b ON b.board = MID(in_board, c.place, 9)
  WHERE c.variant = in_variant AND c.row_no = 1 AND c.col_no = 1;
END
