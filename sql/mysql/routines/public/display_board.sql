CREATE PROCEDURE display_board(IN in_board TEXT CHARSET utf8mb4)
  COMMENT 'Shows any board as a grid.
           in_board: row by row, of x, o and _. NULL is the current game.
           Example: CALL display_board(''x___o____'');'
  READS SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_variant, v_board VARCHAR(89) CHARSET ascii;

  CALL _read_board(in_board, v_variant, v_board);
  CALL _show_board(v_variant, v_board);
END
