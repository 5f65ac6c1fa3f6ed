CREATE PROCEDURE _latest_unfinished(OUT out_id BIGINT)
  COMMENT 'Private. The newest game that the caller could go on with, on either side; NULL if there is none.'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_caller VARCHAR(128) CHARSET utf8mb4 COLLATE utf8mb4_bin;

  CALL _player(v_caller);
  SELECT MAX(id) INTO out_id FROM (
    (SELECT id FROM games LEFT JOIN pairings ON game_id = id
     WHERE player = v_caller AND result IS NULL AND (ply > 0 OR state IN ('open', 'joined'))
     ORDER BY id DESC LIMIT 1)
    UNION ALL
    (SELECT id FROM games STRAIGHT_JOIN pairings ON game_id = id
     WHERE rival = v_caller AND result IS NULL AND state = 'joined'
     ORDER BY id DESC LIMIT 1)) AS latest;
END
