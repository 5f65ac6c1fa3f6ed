CREATE PROCEDURE undo_move()
  COMMENT 'Takes back your last move and the reply.
           Example: CALL undo_move();'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_id BIGINT;
  DECLARE v_ply INT;

  CALL _current_game(v_id);
  SELECT ply INTO v_ply FROM games WHERE id = v_id;
  CALL game_undo(v_id, v_ply);
  CALL _show_game(v_id);
END
