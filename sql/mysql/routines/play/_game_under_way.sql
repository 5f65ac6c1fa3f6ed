CREATE PROCEDURE _game_under_way(
  IN  in_variant      VARCHAR(16) CHARSET ascii,
  IN  in_side         CHAR(1) CHARSET ascii,
  IN  in_board_number TEXT CHARSET utf8mb4,
  IN  in_row          TEXT CHARSET utf8mb4,
  IN  in_col          TEXT CHARSET utf8mb4,
  OUT out_id          BIGINT)
  COMMENT 'Private. The current game, if the caller may move in it. With none under way it starts one, for
           the move that is given.'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_cell INT;
  DECLARE v_left_behind BIGINT;

  -- A rival can end a game unseen. The move that was meant for it must not start another.
  SELECT MAX(id) INTO out_id FROM games LEFT JOIN pairings ON game_id = id
  WHERE id = @tttdb_game AND (result IS NULL OR state IS NOT NULL);
  IF out_id IS NULL THEN
    -- A move that is off the board must not leave a game behind.
    CALL _read_cell(in_variant, in_board_number, in_row, in_col, v_cell);
    IF @tttdb_game IS NULL THEN -- As it is after the client has reconnected.
      CALL _latest_unfinished(v_left_behind);
    END IF;
    CALL game_start(in_variant, in_side, NULL, NULL, NULL, NULL, out_id);
    SET @tttdb_game = out_id;
    IF v_left_behind IS NOT NULL THEN
      SELECT CONCAT('This connection had no game, so this is a new one. CALL resume_game(', v_left_behind,
                    '); goes back to your last.') AS note;
    END IF;
    IF in_side = 'o' THEN
      CALL _show_game(out_id);
    END IF;
  END IF;
  CALL _current_game(out_id);
  CALL _check_turn(out_id);
END
