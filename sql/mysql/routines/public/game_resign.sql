CREATE PROCEDURE game_resign(IN in_id TEXT CHARSET utf8mb4)
  COMMENT 'For programs. Gives a game up for good, or withdraws a challenge that nobody has joined.
           in_id: the game, as in games.id.
           Example: CALL game_resign(@id);'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_side CHAR(1) CHARSET ascii;
  DECLARE v_state VARCHAR(9) CHARSET ascii;
  DECLARE v_result VARCHAR(4) CHARSET ascii;
  DECLARE v_id BIGINT;
  DECLARE v_own BOOLEAN;
  DECLARE EXIT HANDLER FOR 1020 CALL _refuse_conflict(v_own);
  DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN CALL _rollback(v_own); RESIGNAL; END;

  CALL _find_game(in_id, v_id);
  SELECT result, state INTO v_result, v_state FROM games LEFT JOIN pairings ON game_id = id WHERE id = v_id;

  IF v_result IS NULL AND NOT v_state <=> 'withdrawn' THEN -- Only a game that seems unfinished is locked.
    CALL _begin(v_own);
    SELECT result INTO v_result FROM games WHERE id = v_id FOR UPDATE;
    CALL _seat(v_id, v_state, v_side);
    IF v_state = 'open' THEN -- The snapshot of the caller's transaction may be older than a join.
      SELECT state INTO v_state FROM pairings WHERE game_id = v_id FOR UPDATE;
    END IF;
  END IF;

  IF v_result IS NOT NULL OR v_state = 'withdrawn' THEN
    CALL _refuse(31013, CONCAT('Game ', v_id, ' is over, so there is nothing to resign.'), NULL);
  ELSEIF v_state = 'open' THEN
    UPDATE pairings SET state = 'withdrawn' WHERE game_id = v_id;
  ELSE
    UPDATE games SET result = IF(v_side = 'x', 'o', 'x') WHERE id = v_id;
    INSERT INTO resignations (game_id) VALUES (v_id);
  END IF;
  IF v_own THEN COMMIT AND NO CHAIN NO RELEASE; END IF; -- Whatever completion_type says.
END
