CREATE PROCEDURE _refuse_stale(
  IN in_id           BIGINT,
  IN in_ply          INT,
  IN in_expected_ply INT)
  COMMENT 'Private. Refuses a caller who has not seen the latest move. in_expected_ply is NULL if it gave a board.'
  DETERMINISTIC CONTAINS SQL SQL SECURITY INVOKER
BEGIN
  DECLARE v_plies VARCHAR(32) CHARSET ascii DEFAULT CONCAT('at ply ', in_ply, ', not ', in_expected_ply);

  CALL _refuse(31014, CONCAT('Game ', in_id, ' is ', CASE
    WHEN in_ply < in_expected_ply THEN CONCAT(v_plies, ': a move was undone or rolled back, or never made.')
    WHEN in_ply > in_expected_ply THEN CONCAT(v_plies, ': this or another client has moved.')
    ELSE 'not on the board that you saw: a move was taken back, or another client has moved.'
  END), NULL);
END
