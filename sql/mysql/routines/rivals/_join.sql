CREATE PROCEDURE _join(IN in_id BIGINT)
  COMMENT 'Private. Gives the caller the other side of a game, if its challenge is still open to them.'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_caller, v_rival VARCHAR(128) CHARSET utf8mb4 COLLATE utf8mb4_bin;
  DECLARE v_state VARCHAR(9) CHARSET ascii;
  DECLARE v_side CHAR(1) CHARSET ascii;
  DECLARE v_own BOOLEAN;
  DECLARE EXIT HANDLER FOR 1020 BEGIN
    IF v_own THEN -- Nothing of the caller's is lost, so this is a lost race like any other.
      CALL _rollback(v_own);
      SELECT rival, state INTO v_rival, v_state FROM games JOIN pairings ON game_id = id WHERE id = in_id;
      CALL _check_join(in_id, v_rival, v_state);
    END IF;
    CALL _refuse_conflict(v_own);
  END;
  DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN CALL _rollback(v_own); RESIGNAL; END;

  CALL _player(v_caller);
  SELECT rival, COALESCE(state, 'none') INTO v_rival, v_state
  FROM games LEFT JOIN pairings ON game_id = id WHERE id = in_id;
  CALL _check_join(in_id, v_rival, v_state);

  CALL _begin(v_own);
  -- Of two who join at once, the second waits here, and then finds the challenge taken.
  SELECT rival, side INTO v_rival, v_side FROM games WHERE id = in_id FOR UPDATE;
  SELECT state INTO v_state FROM pairings WHERE game_id = in_id FOR UPDATE;
  CALL _check_join(in_id, v_rival, v_state);

  UPDATE pairings SET state = 'joined' WHERE game_id = in_id;
  UPDATE games SET rival = v_caller WHERE id = in_id;
  CALL _remember_seat(in_id, IF(v_side = 'x', 'o', 'x'));
  IF v_own THEN COMMIT AND NO CHAIN NO RELEASE; END IF; -- Whatever completion_type says.
END
