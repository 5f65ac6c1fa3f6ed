CREATE PROCEDURE _begin(OUT out_own BOOLEAN)
  COMMENT 'Private. Starts a transaction, or a savepoint if the caller is already in one.'
  NOT DETERMINISTIC CONTAINS SQL SQL SECURITY INVOKER
BEGIN
  -- Outside a transaction a savepoint vanishes at once, so going back to it raises 1305.
  DECLARE CONTINUE HANDLER FOR 1305 SET out_own = TRUE;

  SET out_own = FALSE;
  SAVEPOINT tttdb;
  ROLLBACK TO SAVEPOINT tttdb;
  IF out_own THEN
    START TRANSACTION;
    SAVEPOINT tttdb_own;
  ELSE
    -- Ctrl-C ends a call without running its handler. Moves made in the transaction that it
    -- left open would never be committed, so that one must not pass for the caller's.
    BEGIN
      DECLARE EXIT HANDLER FOR 1305 BEGIN END;
      RELEASE SAVEPOINT tttdb_own;
      SAVEPOINT tttdb_own;
      CALL _refuse(31019, 'An interrupted call left a transaction open. Type ROLLBACK; and try again.', NULL);
    END;
  END IF;
END
