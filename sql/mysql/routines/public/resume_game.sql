CREATE PROCEDURE resume_game(IN in_id TEXT CHARSET utf8mb4)
  COMMENT 'Picks up a stored game that you started or joined, and makes it the current one.
           in_id: the game, as in games.id. NULL is your latest unfinished one.
           Example: CALL resume_game(NULL);'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_id BIGINT;

  IF in_id IS NULL THEN
    CALL _latest_unfinished(v_id);
    IF v_id IS NULL THEN
      CALL _refuse(31011, 'You have no unfinished game. CALL place_x(2, 2); starts one.', NULL);
    END IF;
  END IF;
  CALL _find_game(COALESCE(in_id, v_id), v_id);
  CALL _enter_game(v_id);
END
