CREATE PROCEDURE _read_variant(
  IN  in_text     TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  OUT out_variant VARCHAR(16) CHARSET ascii)
  COMMENT 'Private. The variant that a text names.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_name TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin;

  -- The bytes are e with a grave accent and the multiplication sign, written so that this file stays ASCII.
  SET v_name = REPLACE(REPLACE(LOWER(TRIM(in_text)), _utf8mb4 X'C3A8', 'e'), _utf8mb4 X'C397', 'x');
  IF v_name = 'misere' THEN
    SET v_name = '3x3-misere';
  END IF;
  SELECT MAX(variant) INTO out_variant FROM variants WHERE v_name IN (variant, alias);

  IF out_variant IS NULL THEN
    CALL _refuse(31005,
      'Unknown variant %s. Try 3x3, 3x4, 4x4, 5x5k4, 3x3-misere, vanishing, notakto, or notakto1 to notakto9.', in_text);
  END IF;
END
