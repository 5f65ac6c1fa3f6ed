CREATE PROCEDURE game_undo_from(
  IN in_id             TEXT CHARSET utf8mb4,
  IN in_expected_board TEXT CHARSET utf8mb4)
  COMMENT 'For programs. Takes back the last move of a person, and the reply if there was one.
           in_id: the game, as in games.id.
           in_expected_board: games.board as you last saw it. If it has changed, the call is refused.
           Example: CALL game_undo_from(@id, ''o___x____'');'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_id BIGINT;

  CALL _find_game(in_id, v_id);
  IF in_expected_board IS NULL THEN
    CALL _refuse(31010, 'The expected board must be games.board as you last saw it; got %s.', NULL);
  END IF;
  CALL _undo(v_id, NULL, in_expected_board);
END
