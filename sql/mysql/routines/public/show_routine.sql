CREATE PROCEDURE show_routine(IN in_name TEXT CHARSET utf8mb4)
  COMMENT 'Shows the source of a routine, to an account that may not SHOW CREATE it.
           in_name: such as place_x or _move. NULL lists the routines.
           Example: CALL show_routine(''place_x'')\\G'
  READS SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_name VARCHAR(64) CHARSET ascii;

  -- Only the routines in `definitions` are the game's. Their account may have defined others here.
  IF in_name IS NULL THEN
    SELECT name AS routine
    FROM definitions JOIN information_schema.routines ON CAST(routine_name AS BINARY) = name
    WHERE routine_schema = DATABASE()
    ORDER BY LEFT(name, 1) = '_', name;
  ELSE
    SELECT MAX(name) INTO v_name
    FROM definitions JOIN information_schema.routines ON CAST(routine_name AS BINARY) = name
    WHERE routine_schema = DATABASE() AND name = CAST(LOWER(TRIM(in_name)) AS BINARY);
    IF v_name IS NULL THEN
      CALL _refuse(31030,
        'Unknown routine %s. CALL show_routine(NULL) lists them. For a view, use SHOW CREATE VIEW.', in_name);
    END IF;

    -- The text in information_schema has lost its escapes, and SHOW CREATE takes no variable.
    SET @tttdb_statement = CONCAT('SHOW CREATE PROCEDURE `', v_name, '`');
    PREPARE tttdb_statement FROM @tttdb_statement;
    EXECUTE tttdb_statement;
    DEALLOCATE PREPARE tttdb_statement;
  END IF;
END
