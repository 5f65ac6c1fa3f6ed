CREATE PROCEDURE _show_board(
  IN in_variant VARCHAR(16) CHARSET ascii,
  IN in_board   VARCHAR(89) CHARSET ascii)
  COMMENT 'Private. A board as a result set. Columns cannot be computed, so each width has a SELECT.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_width INT;
  DECLARE v_shares_mark BOOLEAN;

  SELECT width, shares_mark INTO v_width, v_shares_mark FROM variants WHERE variant = in_variant;
  IF v_shares_mark THEN
    SELECT IF(c.row_no = 1, CONCAT(c.board_number, IF(NOT b.live, ' dead', '')), '') AS board,
           MID(in_board, c.place, 1) AS `1`, MID(in_board, c.place + 1, 1) AS `2`,
           MID(in_board, c.place + 2, 1) AS `3`
    FROM cells AS c
    LEFT JOIN notakto_boards AS b ON b.board = MID(in_board, 10 * c.board_number - 9, 9)
    WHERE c.variant = in_variant AND c.col_no = 1 ORDER BY c.cell;
  ELSEIF v_width = 3 THEN
    SELECT MID(in_board, place, 1) AS `1`, MID(in_board, place + 1, 1) AS `2`,
           MID(in_board, place + 2, 1) AS `3`
    FROM cells WHERE variant = in_variant AND col_no = 1 ORDER BY cell;
  ELSEIF v_width = 4 THEN
    SELECT MID(in_board, place, 1) AS `1`, MID(in_board, place + 1, 1) AS `2`,
           MID(in_board, place + 2, 1) AS `3`, MID(in_board, place + 3, 1) AS `4`
    FROM cells WHERE variant = in_variant AND col_no = 1 ORDER BY cell;
  ELSE
    SELECT MID(in_board, place, 1) AS `1`, MID(in_board, place + 1, 1) AS `2`,
           MID(in_board, place + 2, 1) AS `3`, MID(in_board, place + 3, 1) AS `4`,
           MID(in_board, place + 4, 1) AS `5`
    FROM cells WHERE variant = in_variant AND col_no = 1 ORDER BY cell;
  END IF;
END
