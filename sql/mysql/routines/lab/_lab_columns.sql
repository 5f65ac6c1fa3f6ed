CREATE PROCEDURE _lab_columns(IN in_count INT, OUT out_names TEXT CHARSET ascii, OUT out_row TEXT CHARSET ascii)
  COMMENT 'Private. The names c1, c2 and so on, and an expression that writes such a row as text.'
  DETERMINISTIC CONTAINS SQL SQL SECURITY INVOKER
BEGIN
  -- Text is quoted, NULL is not, and a number is written in one way, so that 1, 1.0 and '1' are equal.
  DECLARE v_value TEXT CHARSET ascii DEFAULT REPLACE(
    'IF(@ REGEXP ''^-?[0-9]+([.][0-9]+)?$'', CONCAT(@ + 0e0), QUOTE(@))', '@', 'CONVERT(c# USING utf8mb4)');
  DECLARE v_place INT DEFAULT 0;

  WHILE v_place < in_count DO
    SET v_place = v_place + 1;
    SET out_names = CONCAT_WS(', ', out_names, CONCAT('c', v_place));
    SET out_row = CONCAT_WS(', ', out_row, REPLACE(v_value, '#', v_place));
  END WHILE;
  SET out_row = CONCAT('LEFT(CONCAT_WS('', '', ', out_row, '), 250) COLLATE utf8mb4_bin');
END
