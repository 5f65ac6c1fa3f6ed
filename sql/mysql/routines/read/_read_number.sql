CREATE PROCEDURE _read_number(
  IN  in_what    VARCHAR(16) CHARSET ascii,
  IN  in_text    TEXT CHARSET utf8mb4,
  IN  in_low     BIGINT,
  IN  in_high    BIGINT,
  OUT out_number BIGINT)
  COMMENT 'Private. A whole number in a range. It takes text, because an INT would round 1.5 to 2.'
  DETERMINISTIC CONTAINS SQL SQL SECURITY INVOKER
BEGIN
  IF in_text IS NULL OR in_text NOT REGEXP '^ *-?[0-9]{1,18} *\\z' THEN
    CALL _refuse(31001,
      CONCAT(in_what, ' must be a whole number from ', in_low, ' to ', in_high, '; got %s.'), in_text);
  END IF;
  SET out_number = TRIM(in_text);
  IF out_number NOT BETWEEN in_low AND in_high THEN
    CALL _refuse(31002, CONCAT(in_what, ' must be from ', in_low, ' to ', in_high, '; got %s.'), in_text);
  END IF;
END
