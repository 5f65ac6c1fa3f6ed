CREATE PROCEDURE _refuse_stale(
  IN in_id           BIGINT,
  IN in_ply          INT,
  IN in_expected_ply INT)
  COMMENT 'Private. Refuses a caller who has not seen the latest move. in_expected_ply is NULL if it gave a board.'
  DETERMINISTIC CONTAINS SQL SQL SECURITY INVOKER
BEGIN
  CALL _refuse(31014, CONCAT('Game ', in_id,
    IF(in_expected_ply IS NULL, ' is not on the board that you saw',
       CONCAT(' is at ply ', in_ply, ', not ', in_expected_ply)),
    ': another client has moved.'), NULL);
END
