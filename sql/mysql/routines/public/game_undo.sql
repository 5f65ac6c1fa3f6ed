CREATE PROCEDURE game_undo(
  IN in_id           TEXT CHARSET utf8mb4,
  IN in_expected_ply TEXT CHARSET utf8mb4)
  COMMENT 'For programs. Takes back the last move of a person, and the reply if there was one.
           in_id: the game, as in games.id.
           in_expected_ply: games.ply as you last saw it. If it has changed, the call is refused.
           Example: CALL game_undo(@id, 2);'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_id BIGINT;
  DECLARE v_ply INT;

  CALL _find_game(in_id, v_id);
  CALL _read_number('Expected ply', in_expected_ply, 0, 127, v_ply);
  CALL _undo(v_id, v_ply, NULL);
END
