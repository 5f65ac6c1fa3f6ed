CREATE PROCEDURE _refuse_conflict(IN in_own BOOLEAN)
  COMMENT 'Private. Explains error 1020, which MariaDB raises under innodb_snapshot_isolation for a row that is
           newer than the snapshot. The server may have rolled back the whole of the caller''s transaction.'
  NOT DETERMINISTIC CONTAINS SQL SQL SECURITY INVOKER
BEGIN
  DECLARE v_advice VARCHAR(80) CHARSET ascii DEFAULT 'Look at it, and try again.';
  DECLARE CONTINUE HANDLER FOR 1305 -- The savepoint of _begin has gone with the transaction.
    SET v_advice = 'The server has rolled back your whole transaction; begin it again.';

  IF in_own THEN
    CALL _rollback(in_own);
  ELSE
    ROLLBACK TO SAVEPOINT tttdb;
  END IF;
  CALL _refuse(31014, CONCAT('Another client has changed the game. ', v_advice), NULL);
END
