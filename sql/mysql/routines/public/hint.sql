CREATE PROCEDURE hint()
  COMMENT 'Lists every legal move with its verdict for you, best first, and marks the game as assisted.
           Example: CALL hint();'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_variant, v_board VARCHAR(89) CHARSET ascii;
  DECLARE v_moves JSON;

  CALL _read_board(NULL, v_variant, v_board);
  CALL _probe(v_variant, v_board, v_moves);
  BEGIN
    -- A hint is still given where nothing can be written: the table (1036), the server (1223, 1290, 1836,
    -- 1874) or the transaction (1792) is read-only, or the account of the routines may not write (1142, 1143).
    DECLARE EXIT HANDLER FOR 1036, 1142, 1143, 1223, 1290, 1792, 1836, 1874 BEGIN END;
    CALL game_assist(@tttdb_game);
  END;
  CALL _show_moves(v_variant, v_moves);
END
