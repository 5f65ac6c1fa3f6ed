CREATE PROCEDURE _lab_read_query(
  IN  in_text   TEXT CHARSET utf8mb4,
  OUT out_query TEXT CHARSET utf8mb4,
  OUT out_code  TEXT CHARSET utf8mb4)
  COMMENT 'Private. A query without its final semicolon, to be run, and without its comments too, to be searched.'
  DETERMINISTIC CONTAINS SQL SQL SECURITY INVOKER
BEGIN
  -- Within quotes or a comment, a semicolon ends nothing. Within quotes, nothing begins a comment.
  DECLARE v_quoted TEXT CHARSET utf8mb4 DEFAULT '''(?:[^''\\\\]++|\\\\.)*+''|"(?:[^"\\\\]++|\\\\.)*+"|`[^`]*+`';
  DECLARE v_comment TEXT CHARSET utf8mb4 DEFAULT '(?:#|--(?!\\S))[^\\n]*+|/\\*.*?(?:\\*/|\\z)';
  DECLARE v_first_group CHAR(2) CHARSET utf8mb4 DEFAULT IF(VERSION() LIKE '%MariaDB%', '\\1', '$1');

  SET out_code = REGEXP_REPLACE(in_text, CONCAT('(?s)(', v_quoted, ')|', v_comment), v_first_group);
  SET out_query = in_text;
  IF INSTR(out_code, ';') AND out_code REGEXP CONCAT('(?s)^(?:', v_quoted, '|[^;])*+;[;\\s]*+\\z') THEN
    SET out_query = REGEXP_SUBSTR(in_text, CONCAT('(?s)^(?:', v_quoted, '|', v_comment, '|[^;])*+'));
  END IF;
END
