CREATE PROCEDURE _check_turn(IN in_id BIGINT)
  COMMENT 'Private. In a game across the server, refuses a caller who may not move now.'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_variant VARCHAR(16) CHARSET ascii;
  DECLARE v_start VARCHAR(89) CHARSET ascii;
  DECLARE v_side, v_turn CHAR(1) CHARSET ascii;
  DECLARE v_state VARCHAR(9) CHARSET ascii;
  DECLARE v_result VARCHAR(4) CHARSET ascii;
  DECLARE v_ply INT;

  CALL _seat(in_id, v_state, v_side);
  IF v_state IS NOT NULL THEN
    SELECT variant, start, ply, result INTO v_variant, v_start, v_ply, v_result FROM games WHERE id = in_id;
    CALL _turn(v_variant, v_start, v_ply, v_turn);
    IF v_state = 'open' THEN
      CALL _refuse(31021, CONCAT('Nobody has joined game ', in_id, ' yet. CALL await_move(NULL); waits.'), NULL);
    ELSEIF v_state = 'withdrawn' OR v_result IS NOT NULL THEN
      CALL _refuse(31013,
        CONCAT('Game ', in_id, ' is over. await_move shows how it ended; challenge or new_game starts another.'), NULL);
    ELSEIF v_turn <> v_side THEN
      CALL _refuse(31004,
        CONCAT('It is not your turn in game ', in_id, ': you play ', v_side, '. CALL await_move(NULL); waits.'), NULL);
    END IF;
  END IF;
END
