CREATE PROCEDURE game_move(
  IN in_id           TEXT CHARSET utf8mb4,
  IN in_expected_ply TEXT CHARSET utf8mb4,
  IN in_cell         TEXT CHARSET utf8mb4)
  COMMENT 'For programs. Makes a move and the reply, all or nothing.
           in_id: the game, as in games.id.
           in_expected_ply: games.ply as you last saw it. If it has changed, the call is refused.
           in_cell: the cell, counted from 1 along the rows.
           Example: CALL game_move(@id, 0, 5);'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_variant, v_level, v_board, v_result VARCHAR(89) CHARSET ascii;
  DECLARE v_id, v_seed BIGINT;
  DECLARE v_cell, v_ply INT;
  DECLARE v_moves JSON;
  DECLARE v_own BOOLEAN;
  DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN CALL _rollback(v_own); RESIGNAL; END;

  CALL _find_game(in_id, v_id);
  CALL _begin(v_own);
  SELECT variant, level, seed, board, ply, result INTO v_variant, v_level, v_seed, v_board, v_ply, v_result
  FROM games WHERE id = v_id FOR UPDATE;

  CALL _check_ply(v_id, v_ply, in_expected_ply);
  IF v_result IS NOT NULL THEN
    CALL _refuse(31013, CONCAT('Game ', v_id, ' is over. Undo a move, or start a new game.'), NULL);
  END IF;
  CALL _read_number('Cell', in_cell, 1, LENGTH(REPLACE(v_board, '/', '')), v_cell);

  CALL _probe(v_variant, v_board, v_moves);
  CALL _mark(v_id, v_variant, v_moves, v_cell, v_board, v_ply, v_result);
  IF v_level IS NOT NULL AND v_result IS NULL THEN
    CALL _probe(v_variant, v_board, v_moves);
    CALL _choose(v_board, v_moves, v_level, v_seed, v_cell);
    CALL _mark(v_id, v_variant, v_moves, v_cell, v_board, v_ply, v_result);
  END IF;
  UPDATE games SET board = v_board, ply = v_ply, result = v_result WHERE id = v_id;
  IF v_own THEN COMMIT; END IF;
END
