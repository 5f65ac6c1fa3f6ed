CREATE PROCEDURE hint()
  COMMENT 'Lists every legal move with its verdict for you, best first.
           Example: CALL hint();'
  READS SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_variant, v_board VARCHAR(89) CHARSET ascii COLLATE ascii_bin;

  CALL _read_board(NULL, v_variant, v_board);

  IF v_variant LIKE 'notakto%' THEN
    CALL _notakto_hint(v_variant, v_board);
  ELSE
    SELECT m.cell, c.row_no AS `row`, c.col_no AS col, m.verdict, m.plies_left, m.is_best
    FROM moves AS m
    JOIN cells AS c ON c.variant = m.variant AND c.cell = m.cell
    WHERE m.variant = v_variant AND m.parent = v_board
    ORDER BY m.is_best DESC,
             CASE m.verdict WHEN 'win' THEN m.plies_left - 100 WHEN 'loss' THEN 100 - m.plies_left ELSE 0 END,
             m.cell;
  END IF;
END
