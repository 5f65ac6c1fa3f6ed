CREATE PROCEDURE _check_rival(
  IN in_id     BIGINT,
  IN in_caller VARCHAR(128) CHARSET utf8mb4 COLLATE utf8mb4_bin)
  COMMENT 'Private. Refuses an account that did not start a game, unless it has joined it.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_player, v_rival VARCHAR(128) CHARSET utf8mb4 COLLATE utf8mb4_bin;
  DECLARE v_state VARCHAR(9) CHARSET ascii;

  SELECT player, rival, state INTO v_player, v_rival, v_state
  FROM games LEFT JOIN pairings ON game_id = id WHERE id = in_id;

  IF v_state = 'open' AND COALESCE(v_rival, in_caller) = in_caller THEN
    CALL _refuse(31012, CONCAT('You have not joined game ', in_id, '. CALL join_game(', in_id, '); does.'), NULL);
  ELSEIF (v_state = 'joined' AND v_rival = in_caller) IS NOT TRUE THEN
    CALL _refuse(31012, CONCAT('Game ', in_id, ' belongs to %s. You can use only your own.'), v_player);
  END IF;
END
