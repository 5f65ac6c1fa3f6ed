CREATE PROCEDURE _check_built(IN in_variant VARCHAR(16) CHARSET ascii COLLATE ascii_bin)
  COMMENT 'Private. Refuses a variant whose build has not finished.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_ready BOOLEAN;

  SELECT COUNT(*) INTO v_ready FROM builds WHERE variant = in_variant AND ready;
  IF NOT v_ready THEN
    CALL _refuse(31006, CONCAT(
      in_variant, ' is not built yet. Run: tttdb build ', in_variant, ' --db local (or --db with this database''s URL)'),
      NULL);
  END IF;
END
