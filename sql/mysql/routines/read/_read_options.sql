CREATE PROCEDURE _read_options(
  IN  in_side     TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  IN  in_level    TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  IN  in_opponent TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  OUT out_side    CHAR(1) CHARSET ascii,
  OUT out_level   VARCHAR(8) CHARSET ascii)
  COMMENT 'Private. The side and level of a new game; no level between two people. NULL is the default.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  CASE LOWER(TRIM(COALESCE(in_side, 'x')))
    WHEN 'x' THEN SET out_side = 'x';
    WHEN 'o' THEN SET out_side = 'o';
    WHEN 'first' THEN SET out_side = 'x';
    WHEN 'second' THEN SET out_side = 'o';
    ELSE CALL _refuse(31007, 'Unknown side %s. Use x, o, first or second.', in_side);
  END CASE;

  SELECT MAX(level) INTO out_level FROM levels WHERE level = LOWER(TRIM(COALESCE(in_level, 'perfect')));
  IF out_level IS NULL THEN
    CALL _refuse(31008, 'Unknown level %s. Use random, easy, medium, hard, varied or perfect.', in_level);
  END IF;

  CASE LOWER(TRIM(COALESCE(in_opponent, 'computer')))
    WHEN 'computer' THEN BEGIN END;
    WHEN 'human' THEN SET out_level = NULL;
    ELSE CALL _refuse(31009, 'Unknown opponent %s. Use computer or human.', in_opponent);
  END CASE;
END
