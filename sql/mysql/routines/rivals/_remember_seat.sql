CREATE PROCEDURE _remember_seat(
  IN in_id   BIGINT,
  IN in_side CHAR(1) CHARSET ascii)
  COMMENT 'Private. Notes in @tttdb_seats that this connection took a side. It matters only in a game that
           an account plays against itself, so nobody gains by changing it.'
  NOT DETERMINISTIC CONTAINS SQL SQL SECURITY INVOKER
BEGIN
  DECLARE v_seat VARCHAR(24) CHARSET ascii DEFAULT CONCAT(' ', in_id, in_side);

  SET @tttdb_seats = CONCAT(REPLACE(CONVERT(COALESCE(@tttdb_seats, '') USING ascii), v_seat, ''), v_seat);
END
