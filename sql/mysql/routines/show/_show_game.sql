CREATE PROCEDURE _show_game(IN in_id BIGINT)
  COMMENT 'Private. Shows the board of a game, and then how it ended or, across the server, who is awaited.'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_variant VARCHAR(16) CHARSET ascii;
  DECLARE v_start, v_board VARCHAR(89) CHARSET ascii;
  DECLARE v_side, v_turn CHAR(1) CHARSET ascii;
  DECLARE v_state VARCHAR(9) CHARSET ascii;
  DECLARE v_result VARCHAR(4) CHARSET ascii;
  DECLARE v_ply INT;
  DECLARE v_other VARCHAR(128) CHARSET utf8mb4;

  CALL _seat(in_id, v_state, v_side);
  SELECT variant, start, board, ply, result, state, IF(side = v_side, rival, player)
  INTO v_variant, v_start, v_board, v_ply, v_result, v_state, v_other
  FROM games LEFT JOIN pairings ON game_id = id WHERE id = in_id;

  CALL _show_board(v_variant, v_board);
  IF v_result IS NOT NULL THEN
    CALL _show_result(in_id, v_side, v_other);
  ELSEIF v_state IS NOT NULL THEN
    CALL _turn(v_variant, v_start, v_ply, v_turn);
    SELECT CASE
      WHEN v_state = 'withdrawn' THEN 'The challenge is withdrawn.'
      WHEN v_state = 'open' THEN CONCAT('Waiting for ', COALESCE(v_other, 'anyone'), ' to CALL join_game(', in_id,
                                        '); Meanwhile, CALL await_move(NULL);')
      WHEN v_turn = v_side THEN CONCAT('Your turn, against ', v_other, '.')
      ELSE CONCAT('Waiting for ', v_other, ' to move. CALL await_move(NULL);') END AS status;
  END IF;
END
