CREATE PROCEDURE join_game(IN in_id TEXT CHARSET utf8mb4)
  COMMENT 'Takes the other side of a challenge, and makes it the current game.
           in_id: the game, as in challenges.id. NULL is the oldest that is open to you.
           Example: CALL join_game(NULL);'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_id BIGINT;

  CALL game_join(in_id, v_id);
  CALL _enter_game(v_id);
END
