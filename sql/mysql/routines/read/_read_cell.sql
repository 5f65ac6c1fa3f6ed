CREATE PROCEDURE _read_cell(
  IN  in_variant      VARCHAR(16) CHARSET ascii,
  IN  in_board_number TEXT CHARSET utf8mb4,
  IN  in_row          TEXT CHARSET utf8mb4,
  IN  in_col          TEXT CHARSET utf8mb4,
  OUT out_cell        INT)
  COMMENT 'Private. The cell at a board number, row and column, each checked against the variant.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_boards, v_height, v_width, v_number, v_row, v_col INT;

  SELECT boards, height, width INTO v_boards, v_height, v_width FROM variants WHERE variant = in_variant;
  CALL _read_number('Board number', in_board_number, 1, v_boards, v_number);
  CALL _read_number('Row', in_row, 1, v_height, v_row);
  CALL _read_number('Column', in_col, 1, v_width, v_col);
  SET out_cell = ((v_number - 1) * v_height + v_row - 1) * v_width + v_col;
END
