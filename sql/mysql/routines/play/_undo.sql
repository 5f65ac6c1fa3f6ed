CREATE PROCEDURE _undo(
  IN in_id    BIGINT,
  IN in_ply   INT,
  IN in_board TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin)
  COMMENT 'Private. Takes back a move and the reply, all or nothing, if the game is as the caller saw it.
           One of in_ply and in_board says what was seen, and the other is NULL.'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_variant VARCHAR(16) CHARSET ascii;
  DECLARE v_start, v_board, v_old_board VARCHAR(89) CHARSET ascii;
  DECLARE v_side, v_turn CHAR(1) CHARSET ascii;
  DECLARE v_level VARCHAR(8) CHARSET ascii;
  DECLARE v_result VARCHAR(4) CHARSET ascii;
  DECLARE v_ply, v_back_to, v_cell INT;
  DECLARE v_replayed INT DEFAULT 0;
  DECLARE v_moves, v_cells JSON;
  DECLARE v_own BOOLEAN;
  DECLARE EXIT HANDLER FOR 1020 CALL _refuse_conflict(v_own);
  DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN CALL _rollback(v_own); RESIGNAL; END;

  SELECT variant, side, level, start, board, ply, result,
         (SELECT JSON_OBJECTAGG(m.ply, m.cell) FROM game_moves AS m WHERE m.game_id = in_id)
  INTO v_variant, v_side, v_level, v_start, v_old_board, v_ply, v_result, v_cells
  FROM games WHERE id = in_id;

  IF in_ply <> v_ply OR in_board <> v_old_board THEN
    CALL _refuse_stale(in_id, v_ply, in_ply);
  END IF;
  CALL _check_undo(in_id);
  CALL _turn(v_variant, v_start, v_ply, v_turn);
  SET v_back_to = v_ply - IF(v_level IS NOT NULL AND v_turn = v_side, 2, 1);
  IF v_back_to < 0 THEN
    CALL _refuse(31015, 'There is no move of yours to undo.', NULL);
  END IF;

  -- A move may do more than mark its cell, so the way back is to play the game again.
  SET v_board = v_start;
  WHILE v_replayed < v_back_to DO
    SET v_replayed = v_replayed + 1;
    SET v_cell = JSON_EXTRACT(v_cells, CONCAT('$."', v_replayed, '"'));
    CALL _probe(v_variant, v_board, v_moves);
    CALL _follow(v_variant, v_moves, v_cell, v_board);
  END WHILE;

  CALL _begin(v_own);
  UPDATE games SET board = v_board, ply = v_back_to, result = NULL, assisted = TRUE
  WHERE id = in_id AND board = v_old_board AND ply = v_ply AND result <=> v_result;
  IF ROW_COUNT() = 0 THEN
    CALL _refuse_race(in_id, v_ply, in_ply);
  END IF;
  WHILE v_replayed > 0 DO -- Another client may have come to the same board by other moves.
    SELECT cell INTO v_cell FROM game_moves WHERE game_id = in_id AND ply = v_replayed FOR UPDATE;
    IF v_cell <> JSON_EXTRACT(v_cells, CONCAT('$."', v_replayed, '"')) + 0 THEN
      CALL _refuse_stale(in_id, v_ply, NULL);
    END IF;
    SET v_replayed = v_replayed - 1;
  END WHILE;

  SELECT cell INTO v_cell FROM game_moves WHERE game_id = in_id AND ply = v_back_to + 1 FOR UPDATE; -- The person's.
  -- One row at a time, because a range would lock the gap in which other games store their moves.
  WHILE v_ply > v_back_to DO
    DELETE FROM game_moves WHERE game_id = in_id AND ply = v_ply;
    SET v_ply = v_ply - 1;
  END WHILE;
  INSERT INTO undone_moves (game_id, board, cell) VALUES (in_id, v_board, v_cell)
  ON DUPLICATE KEY UPDATE game_id = in_id;
  IF v_level IS NOT NULL AND v_result NOT IN (v_side, 'draw') THEN
    INSERT INTO undone_losses (game_id) VALUES (in_id) ON DUPLICATE KEY UPDATE game_id = in_id;
  END IF;
  IF v_own THEN COMMIT AND NO CHAIN NO RELEASE; END IF; -- Whatever completion_type says.
END
