CREATE PROCEDURE cell_at(
  IN in_board TEXT CHARSET utf8mb4,
  IN in_row   TEXT CHARSET utf8mb4,
  IN in_col   TEXT CHARSET utf8mb4)
  COMMENT 'Shows the mark in one cell of a board.
           in_board: row by row, of x, o and _. NULL is the current game.
           in_row, in_col: the cell, counted from 1 at the top left.
           Example: CALL cell_at(''x___o____'', 2, 2);'
  READS SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_variant VARCHAR(16) CHARSET ascii;
  DECLARE v_board VARCHAR(89) CHARSET ascii;
  DECLARE v_cell INT;

  CALL _read_board(in_board, v_variant, v_board);
  IF LOCATE('/', v_board) THEN
    CALL _refuse(31010, 'cell_at takes one board at a time; got %s.', v_board);
  END IF;
  CALL _read_cell(v_variant, 1, in_row, in_col, v_cell);
  SELECT SUBSTRING(v_board, v_cell, 1) AS mark;
END
