CREATE PROCEDURE game_move_from(
  IN in_id             TEXT CHARSET utf8mb4,
  IN in_expected_board TEXT CHARSET utf8mb4,
  IN in_cell           TEXT CHARSET utf8mb4)
  COMMENT 'For programs. Makes a move and the reply, all or nothing.
           in_id: the game, as in games.id.
           in_expected_board: games.board as you last saw it. If it has changed, the call is refused.
           in_cell: the cell, counted from 1 along the rows.
           Example: CALL game_move_from(@id, ''_________'', 5);'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_id BIGINT;
  DECLARE v_replied_to VARCHAR(89) CHARSET ascii;

  CALL _find_game(in_id, v_id);
  IF in_expected_board IS NULL THEN
    CALL _refuse(31010, 'The expected board must be games.board as you last saw it; got %s.', NULL);
  END IF;
  CALL _move(v_id, NULL, in_expected_board, in_cell, v_replied_to);
END
