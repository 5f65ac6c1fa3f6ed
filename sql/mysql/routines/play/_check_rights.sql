CREATE PROCEDURE _check_rights()
  COMMENT 'Private. Changes nothing, but fails if the account that the routines run as could not store a game.'
  MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  UPDATE games SET ply = ply WHERE id = 0;
  INSERT INTO game_moves (game_id, ply, cell) SELECT id, 0, 0 FROM games WHERE id = 0;
  DELETE FROM game_moves WHERE game_id = 0;
END
