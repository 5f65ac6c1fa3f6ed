CREATE PROCEDURE await_move(IN in_seconds TEXT CHARSET utf8mb4)
  COMMENT 'Waits until it is your turn or the game ends, then shows the board. Waiting holds no lock.
           in_seconds: the longest to wait, up to an hour. NULL is 60.
           Example: CALL await_move(NULL);'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_pause DECIMAL(3, 2) DEFAULT 0.25; -- Seconds between looks.
  DECLARE v_seconds_left DECIMAL(6, 2);
  DECLARE v_variant VARCHAR(16) CHARSET ascii;
  DECLARE v_start VARCHAR(89) CHARSET ascii;
  DECLARE v_side, v_turn CHAR(1) CHARSET ascii;
  DECLARE v_state VARCHAR(9) CHARSET ascii;
  DECLARE v_result VARCHAR(4) CHARSET ascii;
  DECLARE v_id BIGINT;
  DECLARE v_ply INT;
  DECLARE v_waiting BOOLEAN;

  CALL _read_number('Seconds', COALESCE(in_seconds, '60'), 0, 3600, v_seconds_left);
  CALL _refuse_in_transaction();
  CALL _current_game(v_id);
  CALL _seat(v_id, v_state, v_side);

  looking: LOOP
    SELECT variant, start, ply, result, state INTO v_variant, v_start, v_ply, v_result, v_state
    FROM games LEFT JOIN pairings ON game_id = id WHERE id = v_id;
    CALL _turn(v_variant, v_start, v_ply, v_turn);
    SET v_waiting = v_result IS NULL AND (v_state <=> 'open' OR (v_state <=> 'joined' AND v_turn <> v_side));
    IF NOT v_waiting OR v_seconds_left <= 0 THEN
      LEAVE looking;
    END IF;
    SET v_seconds_left = v_seconds_left - v_pause;
    IF SLEEP(v_pause) THEN -- It gives 1 for Ctrl-C.
      LEAVE looking;
    END IF;
  END LOOP;
  CALL _show_game(v_id);
  IF v_result IS NOT NULL AND v_state = 'joined' THEN
    CALL _show_rematch(v_id, v_side);
  END IF;
END
