CREATE PROCEDURE _read_position(
  IN  in_variant  TEXT CHARSET utf8mb4,
  IN  in_board    TEXT CHARSET utf8mb4,
  OUT out_variant VARCHAR(16) CHARSET ascii,
  OUT out_board   VARCHAR(89) CHARSET ascii,
  OUT out_moves   JSON)
  COMMENT 'Private. A variant, a legal board of it, and its moves. The variant and the board suggest each other.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_stored_as VARCHAR(16) CHARSET ascii;
  DECLARE v_empty VARCHAR(89) CHARSET ascii;
  DECLARE v_shares_mark BOOLEAN;

  IF in_board IS NOT NULL THEN
    CALL _read_board(in_board, out_variant, out_board);
  END IF;
  CALL _read_variant(COALESCE(in_variant, CONVERT(out_variant USING utf8mb4), '3x3'), out_variant);
  SELECT empty_board, shares_mark INTO v_empty, v_shares_mark FROM variants WHERE variant = out_variant;
  SET out_board = COALESCE(out_board, v_empty);
  IF v_shares_mark THEN -- The board says how many boards there are, whatever the name says.
    SELECT MAX(variant) INTO out_variant FROM variants WHERE shares_mark AND empty_board = REPLACE(out_board, 'x', '_');
    IF out_variant IS NULL THEN
      CALL _refuse(31010, 'A Notakto board is 9 cells of x and _, with no o; got %s.', in_board);
    END IF;
  END IF;

  CALL _stored_as(out_variant, v_stored_as); -- It refuses a variant that is not built.
  CALL _check_board(out_variant, out_board, in_board);
  CALL _probe_store(v_stored_as, out_variant, out_board, out_moves);
  IF out_moves IS NULL THEN
    CALL _refuse(31010, CONCAT('%s cannot come up in a game of ', out_variant, ', in which x moves first.'), in_board);
  END IF;
END
