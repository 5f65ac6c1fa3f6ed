CREATE PROCEDURE _choose(
  IN  in_variant VARCHAR(16) CHARSET ascii COLLATE ascii_bin,
  IN  in_board   VARCHAR(89) CHARSET ascii COLLATE ascii_bin,
  IN  in_level   VARCHAR(8) CHARSET ascii COLLATE ascii_bin,
  IN  in_seed    BIGINT,
  OUT out_cell   INT)
  COMMENT 'Private. The move that the computer makes at a level.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  IF in_variant LIKE 'notakto%' THEN
    CALL _notakto_choose(in_variant, in_board, in_level, in_seed, out_cell);
  ELSEIF in_level = 'perfect' THEN
    SELECT best_move INTO out_cell FROM positions WHERE variant = in_variant AND board = in_board;
  ELSE
    -- The fastest win in sight, else anything that looks like a draw, else the slowest loss.
    SELECT m.cell INTO out_cell
    FROM moves AS m
    JOIN levels AS l ON l.level = in_level
    WHERE m.variant = in_variant AND m.parent = in_board
    ORDER BY CASE WHEN m.verdict = 'draw' OR m.plies_left > l.sight THEN 0
                  WHEN m.verdict = 'win' THEN m.plies_left - 100
                  ELSE 100 - m.plies_left END,
             SHA2(CONCAT(in_seed, ':', in_board, ':', m.cell), 256)
    LIMIT 1;
  END IF;
END
