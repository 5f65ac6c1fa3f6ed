CREATE PROCEDURE _lab_left(
  IN  in_name     VARCHAR(64) CHARSET ascii,
  IN  in_columns  VARCHAR(64) CHARSET ascii,
  OUT out_rows    JSON,
  OUT out_mistake VARCHAR(32) CHARSET utf8mb4,
  OUT out_message TEXT CHARSET utf8mb4)
  COMMENT 'Private. Reads a table or a view that the caller left in their scratch database, or says why it cannot.
           out_rows has an array of in_columns for each row. It is read once, because a view may choose at random.'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_scratch, v_name, v_error TEXT CHARSET utf8mb4;
  DECLARE v_number INT;
  DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN
    GET DIAGNOSTICS CONDITION 1 v_number = MYSQL_ERRNO, v_error = MESSAGE_TEXT;
    IF NOT EXISTS(SELECT * FROM information_schema.schemata WHERE schema_name = CAST(v_scratch AS BINARY)) THEN
      SET out_mistake = 'no scratch database', out_message = CONCAT(
        'You have no scratch database yet. Make it, or ask your teacher to: CREATE DATABASE ', v_scratch, ';');
    ELSEIF v_number = 1146 THEN
      SET out_mistake = 'not created', out_message = CONCAT(
        'There is no ', v_name, ' yet. Create it under that whole name, in small letters.');
    ELSEIF v_number = 1054 THEN
      SET out_mistake = 'wrong columns', out_message = CONCAT(
        v_name, ' needs the columns ', in_columns, '. AS names a column. DESCRIBE shows those that it has.');
    ELSE
      SET out_mistake = 'error', out_message = CONCAT(v_name, ' cannot be read. The server says: ', v_error);
    END IF;
  END;

  CALL _lab_scratch(v_scratch);
  SET v_name = CONCAT(v_scratch, '.', in_name);
  -- 3x3 has fewer boards than the limit, so whatever is cut short has already shown a row that is wrong.
  SET @tttdb_lab_sql = CONCAT('SELECT JSON_ARRAYAGG(JSON_ARRAY(', in_columns, ')) INTO @tttdb_lab_rows ',
                              'FROM (SELECT ', in_columns, ' FROM ', v_name, ' LIMIT 6000) AS found');
  PREPARE tttdb_lab_left FROM @tttdb_lab_sql;
  EXECUTE tttdb_lab_left;
  DEALLOCATE PREPARE tttdb_lab_left;
  SET out_rows = COALESCE(@tttdb_lab_rows, '[]'), @tttdb_lab_rows = NULL;
END
