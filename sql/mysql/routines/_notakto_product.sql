CREATE PROCEDURE _notakto_product(
  IN  in_board  VARCHAR(89) CHARSET ascii COLLATE ascii_bin,
  IN  in_except INT,
  OUT out_value VARCHAR(4) CHARSET ascii COLLATE ascii_bin)
  COMMENT 'Private. The product of the values of all the boards but number in_except.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_number INT DEFAULT (LENGTH(in_board) + 1) DIV 10;

  SET out_value = '1';
  WHILE v_number > 0 DO
    IF v_number <> in_except THEN
      SELECT p.product INTO out_value
      FROM notakto_boards AS b
      JOIN notakto_products AS p ON p.value = out_value AND p.factor = b.value
      WHERE b.board = MID(in_board, 10 * v_number - 9, 9);
    END IF;
    SET v_number = v_number - 1;
  END WHILE;
END
