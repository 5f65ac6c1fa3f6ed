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
  DECLARE v_id BIGINT;
  DECLARE v_ply INT;
  DECLARE v_replied_to VARCHAR(89) CHARSET ascii;

  CALL _find_game(in_id, v_id);
  CALL _read_number('Expected ply', in_expected_ply, 0, 127, v_ply);
  CALL _move(v_id, v_ply, NULL, in_cell, v_replied_to);
END
