CREATE PROCEDURE game_start(
  IN  in_variant  TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  IN  in_side     TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  IN  in_level    TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  IN  in_opponent TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  IN  in_board    TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  IN  in_seed     TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  OUT out_id      BIGINT)
  COMMENT 'For programs. Stores a new game; the computer opens if it is its turn. NULL is the default.
           Example: CALL game_start(''3x3'', ''o'', ''hard'', ''computer'', NULL, 7, @id);'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_variant, v_side, v_turn, v_level, v_board, v_result VARCHAR(89) CHARSET ascii COLLATE ascii_bin;
  DECLARE v_player VARCHAR(128) CHARSET utf8mb4 COLLATE utf8mb4_bin;
  DECLARE v_seed BIGINT;
  DECLARE v_cell, v_ply INT DEFAULT 0;
  DECLARE v_own BOOLEAN;
  DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN CALL _rollback(v_own); RESIGNAL; END;

  CALL _read_options(in_side, in_level, in_opponent, v_side, v_level);
  CALL _read_start(in_variant, in_board, v_variant, v_board);
  CALL _read_number('Seed', COALESCE(in_seed, CAST(RAND() * 4294967295 AS UNSIGNED)), 0, 4294967295, v_seed);
  CALL _player(v_player);
  CALL _turn(v_board, v_turn);

  CALL _begin(v_own);
  INSERT INTO games (player, variant, side, level, seed, start, board, ply, started_at)
  VALUES (v_player, v_variant, v_side, v_level, v_seed, v_board, v_board, 0, UTC_TIMESTAMP());
  SET out_id = LAST_INSERT_ID();
  IF v_level IS NOT NULL AND v_turn <> v_side THEN
    CALL _choose(v_variant, v_board, v_level, v_seed, v_cell);
    CALL _mark(out_id, v_variant, v_cell, v_board, v_ply, v_result);
    UPDATE games SET board = v_board, ply = v_ply, result = v_result WHERE id = out_id;
  END IF;
  IF v_own THEN COMMIT; END IF;
END
