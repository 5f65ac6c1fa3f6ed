CREATE PROCEDURE _notakto_moves(
  IN  in_board  VARCHAR(89) CHARSET ascii COLLATE ascii_bin,
  OUT out_moves VARCHAR(81) CHARSET ascii COLLATE ascii_bin)
  COMMENT 'Private. One letter for each cell: w wins and l loses, in capitals if it kills its board.
           A dot cannot be played. (A procedure cannot return a table, so this string stands for one.)'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_number INT DEFAULT 1;
  DECLARE v_part, v_rest VARCHAR(9) CHARSET ascii COLLATE ascii_bin;

  SET out_moves = '';
  WHILE 10 * v_number - 1 <= LENGTH(in_board) DO
    SET v_part = MID(in_board, 10 * v_number - 9, 9);
    CALL _notakto_product(in_board, v_number, v_rest);

    -- A move wins if the other boards times the new one make a value on which the mover loses.
    SELECT CONCAT(out_moves, GROUP_CONCAT(
             CASE WHEN NOT parent.live OR child.board = v_part THEN '.'
                  WHEN p.mover_loses THEN IF(child.live, 'w', 'W')
                  ELSE IF(child.live, 'l', 'L') END
             ORDER BY c.cell SEPARATOR ''))
    INTO out_moves
    FROM notakto_boards AS parent
    STRAIGHT_JOIN cells AS c ON c.variant = 'notakto1'
    STRAIGHT_JOIN notakto_boards AS child ON child.board = INSERT(v_part, c.cell, 1, 'x')
    STRAIGHT_JOIN notakto_products AS p ON p.value = v_rest AND p.factor = child.value
    WHERE parent.board = v_part;

    SET v_number = v_number + 1;
  END WHILE;
END
