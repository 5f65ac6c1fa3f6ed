CREATE PROCEDURE _check_join(
  IN in_id    BIGINT,
  IN in_rival VARCHAR(128) CHARSET utf8mb4 COLLATE utf8mb4_bin,
  IN in_state VARCHAR(9) CHARSET ascii)
  COMMENT 'Private. Refuses a game that the caller cannot join. in_state is that of its challenge:
           none if it is not a challenge, and NULL if there is no such game.'
  NOT DETERMINISTIC CONTAINS SQL SQL SECURITY INVOKER
BEGIN
  DECLARE v_caller VARCHAR(128) CHARSET utf8mb4 COLLATE utf8mb4_bin;

  CALL _player(v_caller);
  IF in_state IS NULL THEN
    CALL _refuse(31011, CONCAT('There is no game ', in_id, '. The challenges view lists those that wait.'), NULL);
  ELSEIF in_state <> 'open' THEN
    CALL _refuse(31022, CONCAT('Game ', in_id,
      CASE in_state WHEN 'joined' THEN ' has been joined by %s.'
                    WHEN 'withdrawn' THEN ' was withdrawn.'
                    ELSE ' is not a challenge.' END,
      ' The challenges view lists those that wait.'), in_rival);
  ELSEIF in_rival <> v_caller THEN
    CALL _refuse(31012, CONCAT('Game ', in_id, ' is a challenge to %s. Only they can join it.'), in_rival);
  END IF;
END
