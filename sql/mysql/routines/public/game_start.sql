CREATE PROCEDURE game_start(
  IN  in_variant  TEXT CHARSET utf8mb4,
  IN  in_side     TEXT CHARSET utf8mb4,
  IN  in_level    TEXT CHARSET utf8mb4,
  IN  in_opponent TEXT CHARSET utf8mb4,
  IN  in_board    TEXT CHARSET utf8mb4,
  IN  in_seed     TEXT CHARSET utf8mb4,
  OUT out_id      BIGINT)
  COMMENT 'For programs. Stores a new game; the computer opens if it is its turn.
           in_variant: such as 3x4, 3x3-misere, vanishing or notakto. NULL is 3x3.
           in_side: your side, x or o. x moves first. NULL is x.
           in_level: random, easy, medium, hard, varied or perfect. NULL is perfect.
           in_opponent: computer or human. NULL is computer.
           in_board: the board to start from. NULL is the empty one.
           in_seed: 0 to 4294967295; one seed gives the same replies. NULL is a fresh one.
           out_id: receives games.id.
           Example: CALL game_start(''3x3'', ''o'', ''hard'', ''computer'', NULL, 7, @id);'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_variant VARCHAR(16) CHARSET ascii;
  DECLARE v_start, v_board VARCHAR(89) CHARSET ascii;
  DECLARE v_side, v_turn CHAR(1) CHARSET ascii;
  DECLARE v_level VARCHAR(8) CHARSET ascii;
  DECLARE v_result VARCHAR(4) CHARSET ascii;
  DECLARE v_player VARCHAR(128) CHARSET utf8mb4;
  DECLARE v_seed BIGINT;
  DECLARE v_cell, v_ply INT DEFAULT 0;
  DECLARE v_moves JSON;
  DECLARE v_own BOOLEAN;
  DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN CALL _rollback(v_own); RESIGNAL; END;

  CALL _read_options(in_side, in_level, in_opponent, v_side, v_level);
  CALL _read_position(in_variant, in_board, v_variant, v_board, v_moves);
  IF JSON_LENGTH(v_moves) = 0 THEN
    CALL _refuse(31013, 'The game on %s is over. Start from an unfinished board.', in_board);
  END IF;
  CALL _read_number('Seed', COALESCE(in_seed, CAST(RAND() * 4294967295 AS UNSIGNED)), 0, 4294967295, v_seed);
  CALL _player(v_player);
  CALL _turn(v_variant, v_board, 0, v_turn);
  SET v_start = v_board;
  IF v_level IS NOT NULL AND v_turn <> v_side THEN
    CALL _choose(v_board, v_moves, v_level, v_seed, v_cell);
    CALL _mark(v_variant, v_moves, v_cell, v_board, v_ply, v_result);
  END IF;

  CALL _begin(v_own);
  INSERT INTO games (player, variant, side, level, seed, start, board, ply, result, started_at, assisted)
  VALUES (v_player, v_variant, v_side, v_level, v_seed, v_start, v_board, v_ply, v_result, UTC_TIMESTAMP(), FALSE);
  SET out_id = LAST_INSERT_ID();
  IF v_ply = 1 THEN
    INSERT INTO game_moves (game_id, ply, cell) VALUES (out_id, 1, v_cell);
  END IF;
  IF v_own THEN COMMIT AND NO CHAIN NO RELEASE; END IF; -- Whatever completion_type says.
END
