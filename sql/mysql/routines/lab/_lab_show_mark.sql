CREATE PROCEDURE _lab_show_mark(IN in_correct BOOLEAN, IN in_text TEXT CHARSET utf8mb4, IN in_recorded BOOLEAN)
  COMMENT 'Private. Shows the row with correct and message. A text too long for that row is shown whole before it.'
  NOT DETERMINISTIC CONTAINS SQL SQL SECURITY INVOKER
BEGIN
  DECLARE v_message TEXT CHARSET utf8mb4;

  IF in_correct THEN
    SET in_text = COALESCE(CONCAT(in_text, '\n'), 'Correct. ');
    SET in_text = CONCAT(in_text, 'To go on: CALL lab(NULL);');
  END IF;
  IF in_recorded THEN
    BEGIN
      DECLARE EXIT HANDLER FOR 1305 BEGIN END; -- Outside a transaction a savepoint vanishes at once.
      SAVEPOINT tttdb_lab;
      RELEASE SAVEPOINT tttdb_lab;
      SET in_text = CONCAT(in_text, '\nYour transaction is still open, and this mark is kept only if you COMMIT.');
    END;
  ELSE
    SET in_text = CONCAT(in_text, '\nThis mark was not recorded, because nothing can be written here.');
  END IF;

  -- Beside `correct` there is room for 66 characters: the first line, or as many of its sentences as fit.
  SET v_message = in_text;
  IF in_text NOT REGEXP '^[ -~]{1,66}\\z' THEN
    -- The text may quote the student's rows, and a terminal would obey a control character in them.
    SET in_text = REGEXP_REPLACE(in_text, '(?!\\n)[\\p{C}\\p{Zl}\\p{Zp}]', '?');
    SET v_message = COALESCE(
      NULLIF(REGEXP_SUBSTR(in_text, '^(?:.{1,66}(?=\\n|\\z)|.{1,65}[.?](?= ))'), ''),
      CONCAT(REGEXP_SUBSTR(in_text, '^(?:.{1,63}(?= )|.{63})'), '...'));
  END IF;
  IF v_message <> in_text THEN
    CALL _lab_show(in_text);
  END IF;
  SELECT in_correct AS correct, v_message AS message;
END
