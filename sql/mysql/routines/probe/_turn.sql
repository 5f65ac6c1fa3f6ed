CREATE PROCEDURE _turn(
  IN  in_variant VARCHAR(16) CHARSET ascii,
  IN  in_start   VARCHAR(89) CHARSET ascii,
  IN  in_ply     INT,
  OUT out_side   CHAR(1) CHARSET ascii)
  COMMENT 'Private. Whose turn it is, or would be if the game went on, so many plies after an unfinished board.
           It is what _probe says of the turn, without the cost of finding the moves.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  -- A graph stores the turn. In the other stores every move adds a mark, so the marks tell it.
  SELECT IF(stored_as = 'graph',
            (SELECT turn FROM graph_moves WHERE variant = in_variant AND parent = in_start LIMIT 1),
            IF(LENGTH(REPLACE(REPLACE(in_start, '_', ''), '/', '')) % 2, 'o', 'x'))
  INTO out_side FROM variants WHERE variant = in_variant;

  IF out_side IS NULL THEN
    CALL _refuse_damage(in_variant);
  ELSEIF in_ply % 2 THEN
    SET out_side = IF(out_side = 'x', 'o', 'x');
  END IF;
END
