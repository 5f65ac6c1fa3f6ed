CREATE PROCEDURE _look_up(
  IN  in_variant VARCHAR(16) CHARSET ascii COLLATE ascii_bin,
  IN  in_board   VARCHAR(89) CHARSET ascii COLLATE ascii_bin,
  OUT out_legal  BOOLEAN,
  OUT out_result VARCHAR(4) CHARSET ascii COLLATE ascii_bin)
  COMMENT 'Private. Whether a board is legal, and its result if the game is over.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_live VARCHAR(17) CHARSET ascii COLLATE ascii_bin;

  IF in_variant LIKE 'notakto%' THEN
    CALL _notakto_live(in_variant, in_board, out_legal, v_live);
    IF v_live IS NULL THEN
      CALL _turn(in_board, out_result); -- The other side has killed the last board.
    END IF;
  ELSE
    SELECT COUNT(*), MAX(IF(turn IS NULL, outcome, NULL)) INTO out_legal, out_result
    FROM positions
    WHERE variant = in_variant AND board = in_board;
  END IF;
END
