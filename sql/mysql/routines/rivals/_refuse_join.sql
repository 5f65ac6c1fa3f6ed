CREATE PROCEDURE _refuse_join(IN in_id BIGINT)
  COMMENT 'Private. Says why a game could not be joined.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_rival VARCHAR(128) CHARSET utf8mb4;
  DECLARE v_state VARCHAR(9) CHARSET ascii;

  SELECT rival, COALESCE(state, 'none') INTO v_rival, v_state
  FROM games LEFT JOIN pairings ON game_id = id WHERE id = in_id LOCK IN SHARE MODE;

  IF v_state IS NULL THEN
    CALL _refuse(31011, CONCAT('There is no game ', in_id, '. The challenges view lists those that wait.'), NULL);
  ELSEIF v_state = 'open' THEN
    CALL _refuse(31012, CONCAT('Game ', in_id, ' is a challenge to %s. Only they can join it.'), v_rival);
  END IF;
  CALL _refuse(31022, CONCAT('Game ', in_id,
    CASE v_state WHEN 'joined' THEN ' has been joined by %s.'
                 WHEN 'withdrawn' THEN ' was withdrawn.'
                 ELSE ' is not a challenge.' END,
    ' The challenges view lists those that wait.'), v_rival);
END
