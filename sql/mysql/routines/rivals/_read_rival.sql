CREATE PROCEDURE _read_rival(
  IN  in_text   TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  OUT out_rival VARCHAR(128) CHARSET utf8mb4,
  OUT out_doubt TEXT CHARSET utf8mb4)
  COMMENT 'Private. The account that a text names. One that does not exist is refused, if the account of the routines
           may see them all. If not, only those that have played are known, and out_doubt says so of any other.'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_sees_all BOOLEAN;
  DECLARE v_similar VARCHAR(128) CHARSET utf8mb4;

  IF CHAR_LENGTH(TRIM(in_text)) = 0 OR CHAR_LENGTH(in_text) > 128 THEN
    CALL _refuse(31024, 'A rival is the name of an account, or NULL for anyone; got %s.', in_text);
  END IF;
  -- Without the right, an account sees only itself here. An anonymous account lets in any name.
  SELECT COUNT(DISTINCT grantee) > 1 AND NOT MAX(grantee LIKE '''''@%') INTO v_sees_all
  FROM information_schema.user_privileges;

  WITH grantees AS ( -- Each is written 'name'@'host'.
    SELECT CONVERT(grantee USING utf8mb4) COLLATE utf8mb4_bin AS account FROM information_schema.user_privileges
  ), known AS (
    SELECT MID(account, 2, CHAR_LENGTH(account) - LOCATE('@', REVERSE(account)) - 2) AS name FROM grantees
    UNION SELECT DISTINCT player FROM games WHERE NOT v_sees_all
  )
  -- An accent may be part of its letter, or a mark after it. Each server has its own collation that equates the two.
  SELECT COALESCE(MAX(IF(name = in_text, name, NULL)),
                  MAX(IF(CONCAT(name, in_text) REGEXP '\\p{M}' AND CONVERT(name USING utf8mb4) = in_text
                         COLLATE /*!80000 utf8mb4_0900_as_cs */ /*M! utf8mb4_thai_520_w2 */, name, NULL))),
         MIN(name)
  INTO out_rival, v_similar
  FROM known WHERE name COLLATE utf8mb4_unicode_520_ci = TRIM(SUBSTRING_INDEX(in_text, '@', 1)) OR
                   name COLLATE utf8mb4_unicode_520_ci = TRIM(in_text);

  IF out_rival IS NULL AND v_sees_all THEN
    CALL _refuse(31024, CONCAT('There is no account %s. ',
      COALESCE(CONCAT('Did you mean ', QUOTE(v_similar), '?'), 'Check the name, or challenge anyone.')), in_text);
  ELSEIF out_rival IS NULL THEN
    SET out_rival = in_text, out_doubt = CONCAT('The name could not be checked. ',
      COALESCE(CONCAT('Did you mean ', QUOTE(v_similar), '?'), 'It must be exact, capitals included.'));
  END IF;
END
