CREATE PROCEDURE _game_under_way(
  IN  in_variant      VARCHAR(16) CHARSET ascii,
  IN  in_side         VARCHAR(1) CHARSET ascii,
  IN  in_board_number TEXT CHARSET utf8mb4,
  IN  in_row          TEXT CHARSET utf8mb4,
  IN  in_col          TEXT CHARSET utf8mb4,
  OUT out_id          BIGINT)
  COMMENT 'Private. The current game if it is unfinished; otherwise a new one, for the move that is given.'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_cell INT;

  SELECT MAX(id) INTO out_id FROM games WHERE id = @tttdb_game AND result IS NULL;
  IF out_id IS NULL THEN
    -- A move that is off the board must not leave a game behind.
    CALL _read_cell(in_variant, in_board_number, in_row, in_col, v_cell);
    CALL game_start(in_variant, in_side, NULL, NULL, NULL, NULL, out_id);
    SET @tttdb_game = out_id;
    IF in_side = 'o' THEN
      CALL _show_game(out_id);
    END IF;
  END IF;
  CALL _current_game(out_id);
END
