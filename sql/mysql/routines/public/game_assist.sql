CREATE PROCEDURE game_assist(IN in_id TEXT CHARSET utf8mb4)
  COMMENT 'For programs. Records that a hint was shown, unless the game is over.
           in_id: the game, as in games.id.
           Example: CALL game_assist(@id);'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_id BIGINT;
  DECLARE v_own BOOLEAN;
  DECLARE EXIT HANDLER FOR 1020 CALL _refuse_conflict(v_own);
  DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN CALL _rollback(v_own); RESIGNAL; END;

  CALL _find_game(in_id, v_id);
  CALL _begin(v_own);
  UPDATE games SET assisted = TRUE WHERE id = v_id AND result IS NULL;
  IF v_own THEN COMMIT AND NO CHAIN NO RELEASE; END IF; -- Whatever completion_type says.
END
