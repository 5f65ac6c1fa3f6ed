CREATE PROCEDURE new_game(
  IN in_variant TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  IN in_side    TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  IN in_level   TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin)
  COMMENT 'Starts a game: variant, side and level. NULL is the default: 3x3, x, perfect.
           Example: CALL new_game(NULL, ''o'', ''easy'');'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_id BIGINT;

  CALL game_start(in_variant, in_side, in_level, NULL, NULL, NULL, v_id);
  CALL _enter_game(v_id);
END
