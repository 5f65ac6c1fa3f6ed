CREATE PROCEDURE game_assist(IN in_id TEXT CHARSET utf8mb4)
  COMMENT 'For programs. Records that a hint was shown, unless the game is over.
           in_id: the game, as in games.id.
           Example: CALL game_assist(@id);'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_id BIGINT;

  CALL _find_game(in_id, v_id);
  UPDATE games SET assisted = TRUE WHERE id = v_id AND result IS NULL;
END
