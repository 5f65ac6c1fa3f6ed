CREATE PROCEDURE _join(
  IN  in_id      BIGINT,
  OUT out_joined BOOLEAN)
  COMMENT 'Private. Gives the caller the other side of a game, if its challenge is still open to them.'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_caller, v_rival VARCHAR(128) CHARSET utf8mb4 COLLATE utf8mb4_bin;
  DECLARE v_side CHAR(1) CHARSET ascii;
  DECLARE v_own BOOLEAN;
  DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN CALL _rollback(v_own); RESIGNAL; END;

  CALL _player(v_caller);
  SET out_joined = FALSE;

  CALL _begin(v_own);
  -- Of two who join at once, the second waits here, and then finds the challenge taken.
  SELECT rival, side INTO v_rival, v_side FROM games WHERE id = in_id FOR UPDATE;
  IF v_rival IS NULL OR v_rival = v_caller THEN
    UPDATE pairings SET state = 'joined' WHERE game_id = in_id AND state = 'open';
    SET out_joined = ROW_COUNT() = 1;
  END IF;
  IF out_joined THEN
    UPDATE games SET rival = v_caller WHERE id = in_id;
    CALL _remember_seat(in_id, IF(v_side = 'x', 'o', 'x'));
  END IF;
  IF v_own THEN COMMIT AND NO CHAIN NO RELEASE; END IF; -- Whatever completion_type says.
END
