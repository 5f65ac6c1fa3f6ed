CREATE PROCEDURE _move(
  IN  in_id     BIGINT,
  IN  in_ply    INT,
  IN  in_board  TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  IN  in_cell   TEXT CHARSET utf8mb4,
  OUT out_board VARCHAR(89) CHARSET ascii)
  COMMENT 'Private. Makes a move and the reply, all or nothing, if the game is as the caller saw it.
           One of in_ply and in_board says what was seen, and the other is NULL.
           out_board is the board that the computer replied to, or NULL if it did not reply.'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_variant, v_stored_as VARCHAR(16) CHARSET ascii;
  DECLARE v_board, v_old_board VARCHAR(89) CHARSET ascii;
  DECLARE v_level VARCHAR(8) CHARSET ascii;
  DECLARE v_result VARCHAR(4) CHARSET ascii;
  DECLARE v_seed BIGINT;
  DECLARE v_cell, v_reply, v_ply, v_old_ply INT;
  DECLARE v_moves JSON;
  DECLARE v_own BOOLEAN;
  DECLARE EXIT HANDLER FOR 1020 CALL _refuse_conflict(v_own);
  DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN CALL _rollback(v_own); RESIGNAL; END;

  -- All is worked out before anything is locked, because a lock lasts as long as the caller's transaction.
  SELECT variant, IF(ready, stored_as, NULL), level, seed, board, ply, result
  INTO v_variant, v_stored_as, v_level, v_seed, v_board, v_ply, v_result
  FROM games LEFT JOIN variants USING (variant) LEFT JOIN builds USING (variant) WHERE id = in_id;
  SET v_old_board = v_board, v_old_ply = v_ply;

  IF in_ply <> v_ply OR in_board <> v_board THEN
    CALL _refuse_stale(in_id, v_ply, in_ply);
  END IF;
  IF v_level IS NULL THEN
    CALL _check_turn(in_id);
  END IF;
  IF v_result IS NOT NULL THEN
    CALL _refuse(31013, CONCAT('Game ', in_id, ' is over. Undo a move, or start a new game.'), NULL);
  END IF;
  CALL _read_number('Cell', in_cell, 1, LENGTH(REPLACE(SUBSTRING_INDEX(v_board, ':', 1), '/', '')), v_cell);

  IF v_stored_as IS NULL THEN
    CALL _stored_as(v_variant, v_stored_as); -- It refuses the variant, unless that is packed.
  END IF;
  CALL _probe_store(v_stored_as, v_variant, v_board, v_moves);
  CALL _mark(v_variant, v_moves, v_cell, v_board, v_ply, v_result);
  IF v_level IS NOT NULL AND v_result IS NULL THEN
    SET out_board = v_board;
    CALL _probe_store(v_stored_as, v_variant, v_board, v_moves);
    CALL _choose(v_board, v_moves, v_level, v_seed, v_reply);
    CALL _mark(v_variant, v_moves, v_reply, v_board, v_ply, v_result);
  END IF;

  CALL _begin(v_own);
  UPDATE games SET board = v_board, ply = v_ply, result = v_result
  WHERE id = in_id AND board = v_old_board AND ply = v_old_ply AND result IS NULL;
  IF ROW_COUNT() = 0 THEN
    CALL _refuse_race(in_id, v_old_ply, in_ply);
  END IF;
  IF v_reply IS NULL THEN
    INSERT INTO game_moves (game_id, ply, cell) VALUES (in_id, v_ply, v_cell);
  ELSE
    INSERT INTO game_moves (game_id, ply, cell) VALUES (in_id, v_ply - 1, v_cell), (in_id, v_ply, v_reply);
  END IF;
  IF v_own THEN COMMIT AND NO CHAIN NO RELEASE; END IF; -- Whatever completion_type says.
END
