CREATE PROCEDURE _find_game(
  IN  in_id  TEXT CHARSET utf8mb4,
  OUT out_id BIGINT)
  COMMENT 'Private. Checks that a game exists, has a seat for the caller and can be played.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_caller, v_owner VARCHAR(128) CHARSET utf8mb4 COLLATE utf8mb4_bin;
  DECLARE v_variant, v_stored_as VARCHAR(16) CHARSET ascii;
  DECLARE v_ready BOOLEAN;

  CALL _read_number('Game id', in_id, 1, 999999999999999999, out_id);
  CALL _player(v_caller);
  SELECT player, variant, ready INTO v_owner, v_variant, v_ready
  FROM games LEFT JOIN builds USING (variant) WHERE id = out_id;
  IF v_owner IS NULL THEN
    CALL _refuse(31011, CONCAT('There is no game ', out_id, '. Yours are in the games table.'), NULL);
  ELSEIF v_owner <> v_caller THEN
    CALL _check_rival(out_id, v_caller);
  END IF;
  IF v_ready IS NOT TRUE THEN
    CALL _stored_as(v_variant, v_stored_as); -- It refuses the variant, unless that is packed.
  END IF;
END
