CREATE PROCEDURE _notakto_choose(
  IN  in_variant VARCHAR(16) CHARSET ascii COLLATE ascii_bin,
  IN  in_board   VARCHAR(89) CHARSET ascii COLLATE ascii_bin,
  IN  in_level   VARCHAR(8) CHARSET ascii COLLATE ascii_bin,
  IN  in_seed    BIGINT,
  OUT out_cell   INT)
  COMMENT 'Private. The move that the computer makes at a level, in Notakto.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_moves VARCHAR(81) CHARSET ascii COLLATE ascii_bin;

  CALL _notakto_moves(in_board, v_moves);

  -- A win, if few enough cells are left for the level to see; then a move that kills no board.
  SELECT c.cell INTO out_cell
  FROM cells AS c
  JOIN levels AS l ON l.level = in_level
  WHERE c.variant = in_variant AND MID(v_moves, c.cell, 1) <> '.'
  ORDER BY (l.sight IS NULL OR LENGTH(REPLACE(v_moves, '.', '')) <= 4 * l.sight)
             AND MID(v_moves, c.cell, 1) IN ('l', 'L'),
           (l.sight IS NULL OR l.sight > 0) AND MID(v_moves, c.cell, 1) IN ('W', 'L'),
           IF(l.sight IS NULL, '', SHA2(CONCAT(in_seed, ':', in_board, ':', c.cell), 256)),
           c.cell
  LIMIT 1;
END
