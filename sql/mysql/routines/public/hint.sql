CREATE PROCEDURE hint()
  COMMENT 'Lists every legal move with its verdict for you, best first, and marks the game as assisted.
           Example: CALL hint();'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_variant VARCHAR(16) CHARSET ascii;
  DECLARE v_board VARCHAR(89) CHARSET ascii;
  DECLARE v_result VARCHAR(4) CHARSET ascii;
  DECLARE v_id BIGINT;
  DECLARE v_moves JSON DEFAULT JSON_ARRAY();

  CALL _current_game(v_id);
  SELECT variant, board, result INTO v_variant, v_board, v_result FROM games WHERE id = v_id;
  IF NOT v_result <=> 'draw' THEN -- A limit on plies can draw a game whose board still has moves.
    CALL _probe(v_variant, v_board, v_moves);
  END IF;
  BEGIN
    -- A hint is still given where nothing can be written: the table (1036), the server (1223, 1290, 1836,
    -- 1874) or the transaction (1792) is read-only, or the account of the routines may not write (1142, 1143).
    DECLARE EXIT HANDLER FOR 1036, 1142, 1143, 1223, 1290, 1792, 1836, 1874 BEGIN END;
    CALL game_assist(v_id);
  END;
  CALL _show_moves(v_variant, v_moves);
END
