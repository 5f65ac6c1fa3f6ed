CREATE PROCEDURE _stored_as(
  IN  in_variant    VARCHAR(16) CHARSET ascii,
  OUT out_stored_as VARCHAR(16) CHARSET ascii)
  COMMENT 'Private. How a variant is stored. It refuses one whose build has not finished.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  SELECT stored_as INTO out_stored_as
  FROM variants JOIN builds USING (variant) WHERE variant = in_variant AND ready;

  IF out_stored_as IS NULL THEN -- A grid whose rows are not built uses its blocks.
    SELECT 'packed' INTO out_stored_as FROM packed_builds WHERE variant = in_variant AND ready;
  END IF;
  IF out_stored_as IS NULL THEN
    CALL _refuse(31006, CONCAT(in_variant, ' is not built yet. Run: tttdb build ', in_variant,
      ' --db local (or --db with this database''s URL)'), NULL);
  END IF;
END
