CREATE PROCEDURE game_undo(
  IN in_id           TEXT CHARSET utf8mb4,
  IN in_expected_ply TEXT CHARSET utf8mb4)
  COMMENT 'For programs. Takes back the last move of a person, and the reply if there was one.
           in_id: the game, as in games.id.
           in_expected_ply: games.ply as you last saw it. If it has changed, the call is refused.
           Example: CALL game_undo(@id, 2);'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_variant, v_side, v_turn, v_level, v_board VARCHAR(89) CHARSET ascii;
  DECLARE v_id BIGINT;
  DECLARE v_ply, v_back_to, v_cell INT;
  DECLARE v_own BOOLEAN;
  DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN CALL _rollback(v_own); RESIGNAL; END;

  CALL _find_game(in_id, v_id);
  CALL _begin(v_own);
  SELECT variant, side, level, board, ply INTO v_variant, v_side, v_level, v_board, v_ply
  FROM games WHERE id = v_id FOR UPDATE;

  CALL _check_ply(v_id, v_ply, in_expected_ply);
  CALL _turn(v_board, v_turn);
  SET v_back_to = v_ply - IF(v_level IS NOT NULL AND v_turn = v_side, 2, 1);
  IF v_back_to < 0 THEN
    CALL _refuse(31015, 'There is no move of yours to undo.', NULL);
  END IF;

  WHILE v_ply > v_back_to DO
    SELECT cell INTO v_cell FROM game_moves WHERE game_id = v_id AND ply = v_ply FOR UPDATE;
    SELECT INSERT(v_board, place, 1, '_') INTO v_board FROM cells WHERE variant = v_variant AND cell = v_cell;
    DELETE FROM game_moves WHERE game_id = v_id AND ply = v_ply;
    SET v_ply = v_ply - 1;
  END WHILE;
  UPDATE games SET board = v_board, ply = v_ply, result = NULL WHERE id = v_id;
  IF v_own THEN COMMIT; END IF;
END
