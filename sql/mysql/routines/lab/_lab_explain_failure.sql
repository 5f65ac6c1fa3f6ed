CREATE PROCEDURE _lab_explain_failure(
  IN    in_query    TEXT CHARSET utf8mb4,
  IN    in_wanted   TEXT CHARSET utf8mb4,
  IN    in_error    INT,
  OUT   out_mistake VARCHAR(32) CHARSET utf8mb4,
  INOUT io_message  TEXT CHARSET utf8mb4)
  COMMENT 'Private. Why a query could not be compared with the reference. It is not run again.'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_count INT DEFAULT 1 + LENGTH(in_wanted) - LENGTH(REPLACE(in_wanted, ',', ''));
  DECLARE v_fewer, v_error INT;
  DECLARE v_message, v_names, v_row TEXT CHARSET utf8mb4;

  -- An error in the query alone quotes only what the student wrote.
  CALL _lab_prepare(in_query, v_error, v_message);
  IF v_error IS NOT NULL THEN
    SET io_message = v_message;
    CALL _lab_explain_error(v_error, out_mistake, io_message);
  ELSEIF in_error IN (1064, 3954) THEN -- It is sound alone, but cannot stand inside WITH.
    SET out_mistake = 'not a query', io_message = 'Hand in one SELECT that gives rows, and stores nothing.';
  ELSEIF in_error IN (1353, 4002) THEN -- From MySQL and MariaDB. Neither says how many columns there were.
    SET v_fewer = v_count - 1, out_mistake = 'too many columns';
    WHILE v_fewer > 0 AND out_mistake = 'too many columns' DO
      CALL _lab_columns(v_fewer, v_names, v_row);
      CALL _lab_prepare(CONCAT('WITH tttdb_given (', v_names, ') AS (', in_query, '\n) SELECT * FROM tttdb_given'),
        v_error, v_message);
      SET v_fewer = v_fewer - 1, out_mistake = IF(v_error IS NULL, 'too few columns', out_mistake);
    END WHILE;
    SET io_message = CONCAT('Your query gives ', out_mistake, '. It should give ', v_count, '.\nThey are: ', in_wanted);
  ELSEIF in_error IN (1049, 1146) THEN -- The query has all its tables, so it is the reference that lacks one.
    SET out_mistake = 'not created', io_message = CONCAT(
      'This exercise needs what an earlier one makes. Do that one first.\n', io_message);
  ELSE
    CALL _lab_explain_error(in_error, out_mistake, io_message);
  END IF;
END
