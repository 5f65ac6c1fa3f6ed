CREATE PROCEDURE display_board(IN in_board TEXT CHARSET utf8mb4)
  COMMENT 'Shows any board as a grid. A capital is the mark that vanishes next.
           in_board: row by row, of x, o and _. NULL is the current game.
           Example: CALL display_board(''x___o____'');'
  READS SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_variant VARCHAR(16) CHARSET ascii;
  DECLARE v_board VARCHAR(89) CHARSET ascii;
  DECLARE v_moves JSON;

  CALL _read_board(in_board, v_variant, v_board);
  IF LOCATE(':', in_board) THEN -- Only the tables can say what the order means.
    CALL _read_position(NULL, in_board, v_variant, v_board, v_moves);
  END IF;
  CALL _show_board(v_variant, v_board);
END
