CREATE PROCEDURE _show_board(
  IN in_variant VARCHAR(16) CHARSET ascii,
  IN in_board   VARCHAR(89) CHARSET ascii)
  COMMENT 'Private. A board as a result set. Columns cannot be computed, so each width has a SELECT.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_shown VARCHAR(89) CHARSET ascii DEFAULT in_board;
  DECLARE v_width INT;
  DECLARE v_shares_mark, v_is_graph BOOLEAN;

  SELECT width, shares_mark, stored_as = 'graph' INTO v_width, v_shares_mark, v_is_graph
  FROM variants WHERE variant = in_variant;
  IF v_is_graph THEN -- In the other stores no mark ever goes.
    CALL _fading(in_variant, in_board, v_shown);
  END IF;

  IF v_shares_mark THEN
    SELECT IF(c.row_no = 1, CONCAT(c.board_number, IF(NOT b.live, ' dead', '')), '') AS board,
           MID(v_shown, c.place, 1) AS `1`, MID(v_shown, c.place + 1, 1) AS `2`,
           MID(v_shown, c.place + 2, 1) AS `3`
    FROM cells AS c
    LEFT JOIN notakto_boards AS b ON b.board = MID(v_shown, 10 * c.board_number - 9, 9)
    WHERE c.variant = in_variant AND c.col_no = 1 ORDER BY c.cell;
  ELSEIF v_width = 3 THEN
    SELECT MID(v_shown, place, 1) AS `1`, MID(v_shown, place + 1, 1) AS `2`,
           MID(v_shown, place + 2, 1) AS `3`
    FROM cells WHERE variant = in_variant AND col_no = 1 ORDER BY cell;
  ELSEIF v_width = 4 THEN
    SELECT MID(v_shown, place, 1) AS `1`, MID(v_shown, place + 1, 1) AS `2`,
           MID(v_shown, place + 2, 1) AS `3`, MID(v_shown, place + 3, 1) AS `4`
    FROM cells WHERE variant = in_variant AND col_no = 1 ORDER BY cell;
  ELSE
    SELECT MID(v_shown, place, 1) AS `1`, MID(v_shown, place + 1, 1) AS `2`,
           MID(v_shown, place + 2, 1) AS `3`, MID(v_shown, place + 3, 1) AS `4`,
           MID(v_shown, place + 4, 1) AS `5`
    FROM cells WHERE variant = in_variant AND col_no = 1 ORDER BY cell;
  END IF;

  IF CAST(v_shown AS BINARY) <> in_board AND @tttdb_knows_capitals IS NULL THEN -- Once for each connection.
    SET @tttdb_knows_capitals = TRUE;
    SELECT 'The capital is the mark that vanishes next, when its side moves.' AS note;
  END IF;
END
