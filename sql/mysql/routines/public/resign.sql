CREATE PROCEDURE resign()
  COMMENT 'Gives up the current game for good, or withdraws a challenge that nobody has joined.
           Example: CALL resign();'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_id BIGINT;

  CALL _current_game(v_id);
  CALL game_resign(v_id);
  CALL _show_game(v_id);
END
