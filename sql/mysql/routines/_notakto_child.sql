CREATE PROCEDURE _notakto_child(
  IN  in_variant VARCHAR(16) CHARSET ascii COLLATE ascii_bin,
  IN  in_board   VARCHAR(89) CHARSET ascii COLLATE ascii_bin,
  IN  in_cell    INT,
  OUT out_board  VARCHAR(89) CHARSET ascii COLLATE ascii_bin)
  COMMENT 'Private. The board after a move in Notakto; NULL if the cell is taken.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_number, v_place INT;
  DECLARE v_legal BOOLEAN;
  DECLARE v_live VARCHAR(17) CHARSET ascii COLLATE ascii_bin;

  SELECT board_number, place INTO v_number, v_place FROM cells WHERE variant = in_variant AND cell = in_cell;
  CALL _notakto_live(in_variant, in_board, v_legal, v_live);
  IF NOT LOCATE(v_number, v_live) THEN
    CALL _refuse(31017, CONCAT('Board ', v_number, ' is dead: it has a line. Live boards: ', v_live, '.'), NULL);
  END IF;
  SET out_board = IF(MID(in_board, v_place, 1) = '_', INSERT(in_board, v_place, 1, 'x'), NULL);
END
