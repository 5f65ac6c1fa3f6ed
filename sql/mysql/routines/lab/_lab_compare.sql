CREATE PROCEDURE _lab_compare(
  IN  in_query     TEXT CHARSET utf8mb4,
  IN  in_reference TEXT CHARSET utf8mb4,
  IN  in_wanted    TEXT CHARSET utf8mb4,
  OUT out_mistake  VARCHAR(32) CHARSET utf8mb4,
  OUT out_message  TEXT CHARSET utf8mb4)
  COMMENT 'Private. Runs a query and the reference once each, and says how their rows differ, if they do.'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_most_rows INT DEFAULT 20000; -- Far more than any answer has. The rest are not read.
  DECLARE v_names, v_row TEXT CHARSET ascii;

  -- WITH names the columns by their place. Each row becomes a line of text, which is counted on both sides.
  CALL _lab_columns(1 + LENGTH(in_wanted) - LENGTH(REPLACE(in_wanted, ',', '')), v_names, v_row);
  SET @tttdb_statement = CONCAT(
    'WITH tttdb_given (', v_names, ') AS (', in_query, '\n), tttdb_wanted (', v_names, ') AS (', in_reference, '\n)
     SELECT COALESCE(SUM(given), 0), COALESCE(SUM(wanted), 0),
            MIN(IF(given < wanted, line, NULL)), MIN(IF(given > wanted, line, NULL))
     INTO @tttdb_given, @tttdb_wanted, @tttdb_missing, @tttdb_extra
     FROM (
       SELECT line, SUM(is_given) AS given, SUM(NOT is_given) AS wanted
       FROM (
         SELECT ', v_row, ' AS line, TRUE AS is_given
         FROM (SELECT * FROM tttdb_given LIMIT ', v_most_rows + 1, ') AS first_rows
         UNION ALL
         SELECT ', v_row, ', FALSE FROM tttdb_wanted
       ) AS both_sides
       GROUP BY line
     ) AS counted');
  IF VERSION() LIKE '%MariaDB%' THEN -- Its clients group more freely than the routines do. This ends with the call.
    SET sql_mode = REPLACE(@@sql_mode, 'ONLY_FULL_GROUP_BY', '');
  END IF;
  PREPARE tttdb_statement FROM @tttdb_statement;
  EXECUTE tttdb_statement;
  DEALLOCATE PREPARE tttdb_statement;

  IF COALESCE(@tttdb_missing, @tttdb_extra) IS NOT NULL THEN
    SET out_mistake = ELT(2 + SIGN(@tttdb_given - @tttdb_wanted), 'too few rows', 'wrong rows', 'too many rows');
    SET out_message = CONCAT_WS('\n',
      IF(out_mistake = 'wrong rows',
        'The number of rows is right, but some are missing and some extra.',
        CONCAT('Your query gives ', out_mistake, ': ', IF(@tttdb_given > v_most_rows, 'over ', ''),
               FORMAT(LEAST(@tttdb_given, v_most_rows), 0), ' instead of ', FORMAT(@tttdb_wanted, 0), '.')),
      CONCAT('The columns:   ', in_wanted),
      IF(@tttdb_given > v_most_rows, NULL, CONCAT('A missing row: ', @tttdb_missing)),
      CONCAT('An extra row:  ', @tttdb_extra));
  END IF;
END
