CREATE PROCEDURE _check_packed_cells(IN in_variant VARCHAR(16) CHARSET ascii)
  COMMENT 'Private. Refuses a packed grid whose layout has been edited, which would lead to the wrong values.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  -- The stored format never changes, so these hold for the blocks of every release.
  DECLARE v_checksums JSON DEFAULT '{
    "3x3": 155677949968, "3x3-misere": 155677949968, "3x4": 88163375410, "3x4-misere": 88163375410,
    "3x4k4": 89761866913, "3x4k4-misere": 89761866913, "3x5": 126660472980, "3x5-misere": 126660472980,
    "3x5k4": 125522952091, "3x5k4-misere": 125522952091, "3x5k5": 129843723654, "3x5k5-misere": 129843723654,
    "4x4": 261112768220, "4x4-misere": 261112768220, "4x4k3": 254728766364, "4x4k3-misere": 254728766364,
    "4x5": 165808159586, "4x5-misere": 165808159586, "4x5k3": 176966454559, "4x5k3-misere": 176966454559,
    "4x5k5": 157254146707, "4x5k5-misere": 157254146707, "5x5": 431880982005, "5x5-misere": 431880982005,
    "5x5k3": 433465905775, "5x5k3-misere": 433465905775, "5x5k4": 416052165637, "5x5k4-misere": 416052165637}';
  DECLARE v_checksum BIGINT;

  SELECT COALESCE(SUM(CRC32(CONCAT_WS(',', tail_cells, value_bytes, symmetry, cell, weight, tie_break))), 0)
  INTO v_checksum
  FROM packed_builds JOIN packed_cells USING (variant) WHERE variant = in_variant;

  IF v_checksum <> CAST(JSON_EXTRACT(v_checksums, CONCAT('$."', in_variant, '"')) AS SIGNED) THEN
    CALL _refuse_damage(in_variant);
  END IF;
END
