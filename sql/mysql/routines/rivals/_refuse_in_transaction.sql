CREATE PROCEDURE _refuse_in_transaction()
  COMMENT 'Private. Refuses to wait inside the transaction of the caller, which would keep its locks and its snapshot.'
  NOT DETERMINISTIC CONTAINS SQL SQL SECURITY INVOKER
BEGIN
  -- Outside a transaction a savepoint vanishes at once, so releasing it raises 1305.
  DECLARE EXIT HANDLER FOR 1305 BEGIN END;

  SAVEPOINT tttdb;
  RELEASE SAVEPOINT tttdb;
  CALL _refuse(31023,
    'await_move might never see the move from inside a transaction. Type COMMIT; and SET autocommit = 1; first.', NULL);
END
