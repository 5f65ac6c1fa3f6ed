CREATE PROCEDURE _turn(
  IN  in_board VARCHAR(89) CHARSET ascii,
  OUT out_side VARCHAR(1) CHARSET ascii)
  COMMENT 'Private. Whose turn it is, or would be if the game went on.'
  DETERMINISTIC CONTAINS SQL SQL SECURITY INVOKER
BEGIN
  SET out_side = IF(LENGTH(REPLACE(REPLACE(in_board, '_', ''), '/', '')) % 2, 'o', 'x');
END
