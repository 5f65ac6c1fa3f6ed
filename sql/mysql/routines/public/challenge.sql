CREATE PROCEDURE challenge(
  IN in_rival   TEXT CHARSET utf8mb4,
  IN in_variant TEXT CHARSET utf8mb4,
  IN in_side    TEXT CHARSET utf8mb4)
  COMMENT 'Opens a game for another person to join, and makes it the current one.
           in_rival: the account that may join, without its host. NULL is anyone.
           in_variant: such as 3x4, 3x3-misere, vanishing or notakto. NULL is 3x3.
           in_side: your side, x or o. x moves first. NULL is x.
           Example: CALL challenge(NULL, NULL, NULL);'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_id BIGINT;

  CALL game_challenge(in_rival, in_variant, in_side, v_id);
  IF @tttdb_doubt IS NOT NULL THEN
    SELECT @tttdb_doubt AS note;
  END IF;
  CALL _enter_game(v_id);
END
