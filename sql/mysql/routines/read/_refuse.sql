CREATE PROCEDURE _refuse(
  IN in_code     INT,
  IN in_message  TEXT CHARSET utf8mb4,
  IN in_received TEXT CHARSET utf8mb4)
  COMMENT 'Private. Raises error in_code, with what was received in place of %s in the message.'
  DETERMINISTIC CONTAINS SQL SQL SECURITY INVOKER
BEGIN
  DECLARE v_text TEXT CHARSET utf8mb4;

  -- A message is one line of at most 128 characters, none of them beyond the basic plane.
  -- A terminal would obey a control or a change of direction (class C), or a separator of lines (Zl, Zp).
  SET v_text = CONCAT(LEFT(in_received, 20), IF(CHAR_LENGTH(in_received) > 20, '...', ''));
  SET v_text = CONCAT('''', REGEXP_REPLACE(v_text, '[\\p{C}\\p{Zl}\\p{Zp}\\x{10000}-\\x{10FFFF}]', '?'), '''');
  SET v_text = LEFT(REPLACE(in_message, '%s', COALESCE(v_text, 'NULL')), 128);
  SIGNAL SQLSTATE '45000' SET MYSQL_ERRNO = in_code, MESSAGE_TEXT = v_text;
END
