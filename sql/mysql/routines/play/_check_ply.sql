CREATE PROCEDURE _check_ply(
  IN in_id           BIGINT,
  IN in_ply          INT,
  IN in_expected_ply TEXT CHARSET utf8mb4)
  COMMENT 'Private. Refuses a caller who has not seen the latest move.'
  DETERMINISTIC CONTAINS SQL SQL SECURITY INVOKER
BEGIN
  DECLARE v_expected INT;

  CALL _read_number('Expected ply', in_expected_ply, 0, 127, v_expected);
  IF v_expected <> in_ply THEN
    CALL _refuse(31014,
      CONCAT('Game ', in_id, ' is at ply ', in_ply, ', not ', v_expected, ': another client has moved.'), NULL);
  END IF;
END
