CREATE PROCEDURE _read_start(
  IN  in_variant  TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  IN  in_board    TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  OUT out_variant VARCHAR(16) CHARSET ascii COLLATE ascii_bin,
  OUT out_board   VARCHAR(89) CHARSET ascii COLLATE ascii_bin)
  COMMENT 'Private. The variant and first board of a new game. Either one suggests the other.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_legal BOOLEAN;
  DECLARE v_empty, v_result VARCHAR(89) CHARSET ascii COLLATE ascii_bin;

  IF in_board IS NOT NULL THEN
    CALL _read_board(in_board, out_variant, out_board);
  END IF;
  CALL _read_variant(COALESCE(in_variant, CONVERT(out_variant USING utf8mb4), '3x3'), out_variant);
  IF out_variant LIKE 'notakto%' AND LENGTH(out_board) % 10 = 9 THEN
    SET out_variant = CONCAT('notakto', (LENGTH(out_board) + 1) DIV 10); -- The board gives the number.
  END IF;
  CALL _check_built(out_variant);
  SELECT empty_board INTO v_empty FROM variants WHERE variant = out_variant;
  SET out_board = COALESCE(out_board, v_empty);

  CALL _look_up(out_variant, out_board, v_legal, v_result);
  IF out_variant LIKE 'notakto%' AND NOT v_legal THEN
    CALL _refuse(31010, 'A Notakto board is 9 cells of x and _, with no o; got %s.', in_board);
  ELSEIF LENGTH(out_board) <> LENGTH(v_empty) THEN
    CALL _refuse(31010, CONCAT('A ', out_variant, ' board has ', LENGTH(v_empty), ' cells; got %s.'), in_board);
  ELSEIF NOT v_legal THEN
    CALL _refuse(31010,
      CONCAT('%s cannot come up in a game of ', out_variant, ', in which x moves first.'), in_board);
  ELSEIF v_result IS NOT NULL THEN
    CALL _refuse(31013, 'The game on %s is over. Start from an unfinished board.', in_board);
  END IF;
END
