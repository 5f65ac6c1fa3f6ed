CREATE PROCEDURE _refuse_race(
  IN in_id           BIGINT,
  IN in_checked_ply  INT,
  IN in_expected_ply INT)
  COMMENT 'Private. Refuses a change to a game that another client has changed since it was checked.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_result VARCHAR(4) CHARSET ascii;
  DECLARE v_ply INT;

  -- The row is locked already, and only a locking read sees past the snapshot of the caller's transaction.
  SELECT ply, result INTO v_ply, v_result FROM games WHERE id = in_id FOR UPDATE;
  IF v_ply = in_checked_ply AND v_result IS NOT NULL THEN
    CALL _refuse(31013, CONCAT('Game ', in_id, ' is over: another client has ended it.'), NULL);
  END IF;
  CALL _refuse_stale(in_id, v_ply, in_expected_ply);
END
