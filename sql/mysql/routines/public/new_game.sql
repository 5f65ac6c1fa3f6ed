CREATE PROCEDURE new_game(
  IN in_variant TEXT CHARSET utf8mb4,
  IN in_side    TEXT CHARSET utf8mb4,
  IN in_level   TEXT CHARSET utf8mb4)
  COMMENT 'Starts a game, and makes it the current one.
           in_variant: such as 3x4, 3x3-misere, vanishing or notakto. NULL is 3x3.
           in_side: your side, x or o. x moves first. NULL is x.
           in_level: random, easy, medium, hard, varied or perfect. NULL is perfect.
           Example: CALL new_game(NULL, ''o'', ''easy'');'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_id BIGINT;

  CALL game_start(in_variant, in_side, in_level, NULL, NULL, NULL, v_id);
  CALL _enter_game(v_id);
END
