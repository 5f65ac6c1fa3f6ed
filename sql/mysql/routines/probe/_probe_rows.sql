CREATE PROCEDURE _probe_rows(
  IN  in_variant VARCHAR(16) CHARSET ascii,
  IN  in_board   VARCHAR(89) CHARSET ascii,
  OUT out_moves  JSON)
  COMMENT 'Private. _probe, for a grid that has a row for every legal board.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  SELECT JSON_ARRAYAGG(JSON_OBJECT(
           'cell', cell, 'board', board, 'verdict', verdict, 'plies_left', plies_left,
           'is_best', IF(is_best, 1, 0), 'ends_game', IF(plies_left = 1, 1, 0), 'kills', 0))
  INTO out_moves
  FROM moves
  WHERE variant = in_variant AND parent = in_board;

  IF out_moves IS NULL THEN -- The game is over, if the board has a row at all.
    SELECT IF(COUNT(*) = 1, JSON_ARRAY(), NULL) INTO out_moves
    FROM positions WHERE variant = in_variant AND board = in_board;
  END IF;
END
