CREATE PROCEDURE game_join(
  IN  in_id  TEXT CHARSET utf8mb4,
  OUT out_id BIGINT)
  COMMENT 'For programs. Takes the other side of a challenge.
           in_id: the game, as in challenges.id. NULL is the oldest that is open to you.
           out_id: receives games.id.
           Example: CALL game_join(NULL, @id);'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_caller VARCHAR(128) CHARSET utf8mb4 COLLATE utf8mb4_bin;
  DECLARE v_id BIGINT DEFAULT 0;
  DECLARE v_joined BOOLEAN DEFAULT FALSE;

  IF in_id IS NULL THEN
    CALL _player(v_caller);
    REPEAT -- Somebody else may get there first, and then the next oldest will do.
      SELECT MIN(id) INTO v_id FROM challenges WHERE id > v_id AND COALESCE(rival, v_caller) = v_caller;
      IF v_id IS NULL THEN
        CALL _refuse(31011, 'No challenge is open to you. CALL challenge(NULL, NULL, NULL); opens one.', NULL);
      END IF;
      BEGIN
        DECLARE EXIT HANDLER FOR 31022 BEGIN END;
        CALL _join(v_id);
        SET v_joined = TRUE;
      END;
    UNTIL v_joined END REPEAT;
  ELSE
    CALL _read_number('Game id', in_id, 1, 999999999999999999, v_id);
    CALL _join(v_id);
  END IF;
  SET out_id = v_id;
END
