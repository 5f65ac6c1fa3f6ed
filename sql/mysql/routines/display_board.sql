CREATE PROCEDURE display_board(IN in_board TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin)
  COMMENT 'Shows any board as a grid. NULL is the current game.
           Example: CALL display_board(''x___o____'');'
  READS SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_variant, v_board VARCHAR(89) CHARSET ascii COLLATE ascii_bin;

  CALL _read_board(in_board, v_variant, v_board);
  CALL _show_board(v_variant, v_board);
END
