CREATE PROCEDURE _seat(
  IN  in_id     BIGINT,
  OUT out_state VARCHAR(9) CHARSET ascii,
  OUT out_side  CHAR(1) CHARSET ascii)
  COMMENT 'Private. The side that the caller plays in a game of theirs, and the state of its challenge,
           which is NULL unless the game is across the server.'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_caller, v_player, v_rival VARCHAR(128) CHARSET utf8mb4 COLLATE utf8mb4_bin;
  DECLARE v_variant VARCHAR(16) CHARSET ascii;
  DECLARE v_start VARCHAR(89) CHARSET ascii;
  DECLARE v_level VARCHAR(8) CHARSET ascii;
  DECLARE v_ply INT;
  DECLARE v_took_x, v_took_o BOOLEAN;

  CALL _player(v_caller);
  SELECT player, rival, side, level, variant, start, ply, state
  INTO v_player, v_rival, out_side, v_level, v_variant, v_start, v_ply, out_state
  FROM games LEFT JOIN pairings ON game_id = id WHERE id = in_id;

  IF v_caller <> v_player THEN
    SET out_side = IF(out_side = 'x', 'o', 'x');
  ELSEIF out_state = 'joined' AND v_rival = v_player THEN -- The account has both sides, so the connection decides.
    SET v_took_x = LOCATE(CONCAT(' ', in_id, 'x'), @tttdb_seats) > 0,
        v_took_o = LOCATE(CONCAT(' ', in_id, 'o'), @tttdb_seats) > 0;
    IF v_took_x <> v_took_o THEN
      SET out_side = IF(v_took_x, 'x', 'o');
    ELSE
      CALL _turn(v_variant, v_start, v_ply, out_side);
    END IF;
  ELSEIF out_state IS NULL AND v_level IS NULL THEN -- Two people share the keyboard.
    CALL _turn(v_variant, v_start, v_ply, out_side);
  END IF;
END
