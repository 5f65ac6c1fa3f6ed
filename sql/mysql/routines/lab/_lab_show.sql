CREATE PROCEDURE _lab_show(IN in_text TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin)
  COMMENT 'Private. Shows a text, one row a line, within 80 columns with the borders that the client draws.'
  DETERMINISTIC CONTAINS SQL SQL SECURITY INVOKER
BEGIN
  DECLARE v_lines JSON DEFAULT JSON_ARRAY();
  DECLARE v_line TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin;

  WHILE CHAR_LENGTH(in_text) > 0 DO
    -- A whole line, or else as many words as fit, or else as much of one word. The break goes with it.
    SET v_line = REGEXP_SUBSTR(in_text, '^(?:[^\\n]{0,76}(?:\\n|\\z)|[^\\n]{1,76} |[^\\n]{76})');
    SET in_text = SUBSTRING(in_text, CHAR_LENGTH(v_line) + 1);
    SET v_lines = JSON_ARRAY_APPEND(v_lines, '$', RTRIM(REPLACE(v_line, '\n', '')));
  END WHILE;
  SELECT line AS lab
  FROM JSON_TABLE(v_lines, '$[*]' COLUMNS (place FOR ORDINALITY, line VARCHAR(76) CHARSET utf8mb4 PATH '$')) AS page
  ORDER BY place;
END
