CREATE PROCEDURE _live_boards(
  IN  in_board VARCHAR(89) CHARSET ascii,
  OUT out_live JSON)
  COMMENT 'Private. The live boards of a Notakto position, each with the product of the values of the others.
           A missing row leaves a NULL: for the product, or for the whole array.'
  READS SQL DATA SQL SECURITY INVOKER
this: BEGIN
  DECLARE v_boards INT DEFAULT (LENGTH(in_board) + 1) DIV 10; -- Nine cells and a slash each.
  DECLARE v_number, v_other INT DEFAULT 0;
  DECLARE v_part CHAR(9) CHARSET ascii;
  DECLARE v_product VARCHAR(4) CHARSET ascii;
  DECLARE v_live BOOLEAN;

  SET out_live = JSON_ARRAY();
  WHILE v_number < v_boards DO
    SET v_number = v_number + 1, v_part = MID(in_board, 10 * v_number - 9, 9);
    SELECT MAX(live) INTO v_live FROM notakto_boards WHERE board = v_part;
    IF v_live IS NULL THEN
      SET out_live = NULL;
      LEAVE this;
    ELSEIF v_live THEN
      SET v_product = '1', v_other = 0;
      WHILE v_other < v_boards DO
        SET v_other = v_other + 1;
        IF v_other <> v_number THEN
          SELECT MAX(p.product) INTO v_product
          FROM notakto_boards AS b JOIN notakto_products AS p ON p.value = v_product AND p.factor = b.value
          WHERE b.board = MID(in_board, 10 * v_other - 9, 9);
        END IF;
      END WHILE;
      SET out_live = JSON_ARRAY_APPEND(out_live, '$',
        JSON_OBJECT('board_number', v_number, 'board', v_part, 'others', v_product));
    END IF;
  END WHILE;
END
