CREATE PROCEDURE await_move(IN in_seconds TEXT CHARSET utf8mb4)
  COMMENT 'Waits until it is your turn or the game ends, then shows the board. Waiting holds no lock.
           in_seconds: the longest to wait, up to an hour. NULL is 60.
           Example: CALL await_move(NULL);'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_pause DECIMAL(3, 2) DEFAULT 0.25; -- Seconds between looks.
  DECLARE v_seconds_left DECIMAL(6, 2);
  DECLARE v_state, v_side VARCHAR(9) CHARSET ascii;
  DECLARE v_id BIGINT;
  DECLARE v_waiting BOOLEAN;

  CALL _read_number('Seconds', COALESCE(in_seconds, '60'), 0, 3600, v_seconds_left);
  CALL _refuse_in_transaction();
  CALL _current_game(v_id);
  CALL _seat(v_id, v_state, v_side);

  looking: LOOP
    -- A game across the server begins on the empty board, so its ply says whose turn it is.
    SELECT COUNT(*) INTO v_waiting FROM games JOIN pairings ON game_id = id
    WHERE id = v_id AND result IS NULL
      AND (state = 'open' OR (state = 'joined' AND IF(ply % 2, 'o', 'x') <> v_side));
    IF NOT v_waiting OR v_seconds_left <= 0 THEN
      LEAVE looking;
    END IF;
    SET v_seconds_left = v_seconds_left - v_pause;
    IF SLEEP(v_pause) THEN -- It gives 1 for Ctrl-C.
      LEAVE looking;
    END IF;
  END LOOP;
  CALL _show_game(v_id);
END
