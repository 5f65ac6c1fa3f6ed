CREATE PROCEDURE _current_game(OUT out_id BIGINT)
  COMMENT 'Private. The game that this connection is playing, which @tttdb_game holds.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  IF @tttdb_game IS NULL THEN
    CALL _refuse(31016, 'No game is under way. Try CALL place_x(2, 2); or CALL resume_game(NULL);', NULL);
  END IF;
  CALL _find_game(@tttdb_game, out_id);
END
