CREATE PROCEDURE _player(OUT out_player VARCHAR(128) CHARSET utf8mb4)
  COMMENT 'Private. The account that is connected: USER() up to its last @.'
  NOT DETERMINISTIC CONTAINS SQL SQL SECURITY INVOKER
BEGIN
  SET out_player = LEFT(USER(), CHAR_LENGTH(USER()) - LOCATE('@', REVERSE(USER())));
END
