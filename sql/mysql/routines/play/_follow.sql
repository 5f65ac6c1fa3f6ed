CREATE PROCEDURE _follow(
  IN  in_variant VARCHAR(16) CHARSET ascii,
  IN  in_moves   JSON,
  IN  in_cell    INT,
  OUT out_board  VARCHAR(89) CHARSET ascii)
  COMMENT 'Private. The board that a move of a stored game made. It was legal, so it is among those that _probe gave.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  SELECT MAX(board) INTO out_board
  FROM JSON_TABLE(in_moves, '$[*]' COLUMNS (cell INT PATH '$.cell', board VARCHAR(89) PATH '$.board')) AS m
  WHERE cell = in_cell;
  IF out_board IS NULL THEN
    CALL _refuse_damage(in_variant);
  END IF;
END
