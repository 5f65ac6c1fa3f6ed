CREATE PROCEDURE _lab_prepare(IN in_sql TEXT CHARSET utf8mb4, OUT out_error INT, OUT out_message TEXT CHARSET utf8mb4)
  COMMENT 'Private. The error that the server finds in a statement without running it, or NULL.'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE EXIT HANDLER FOR SQLEXCEPTION GET DIAGNOSTICS CONDITION 1 out_error = MYSQL_ERRNO, out_message = MESSAGE_TEXT;

  SET @tttdb_statement = in_sql;
  IF VERSION() LIKE '%MariaDB%' THEN -- As in _lab_compare.
    SET sql_mode = REPLACE(@@sql_mode, 'ONLY_FULL_GROUP_BY', '');
  END IF;
  PREPARE tttdb_statement FROM @tttdb_statement;
  DEALLOCATE PREPARE tttdb_statement;
END
