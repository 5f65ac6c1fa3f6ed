CREATE PROCEDURE _lab_mark_work(
  IN  in_number    INT,
  IN  in_marked_by VARCHAR(64) CHARSET ascii,
  OUT out_mistake  VARCHAR(32) CHARSET utf8mb4,
  OUT out_message  TEXT CHARSET utf8mb4)
  COMMENT 'Private. Marks what an exercise left behind, by calling the routine that the exercise names.'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_error INT;
  DECLARE EXIT HANDLER FOR SQLEXCEPTION
  BEGIN
    GET DIAGNOSTICS CONDITION 1 v_error = MYSQL_ERRNO, out_message = MESSAGE_TEXT;
    CALL _lab_explain_error(v_error, out_mistake, out_message);
  END;

  SET @tttdb_marker = CONCAT('CALL ', in_marked_by, '(', in_number, ', @tttdb_mistake, @tttdb_message)');
  PREPARE tttdb_marker FROM @tttdb_marker;
  EXECUTE tttdb_marker;
  DEALLOCATE PREPARE tttdb_marker;
  SET out_mistake = @tttdb_mistake, out_message = @tttdb_message;
END
