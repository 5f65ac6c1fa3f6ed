-- A move is legal if the board that it makes has a row. Verdicts are for the side that moves.
-- CROSS JOIN fixes the order of the joins, which keeps this three index lookups.
CREATE VIEW moves AS
SELECT p.variant,
       p.board AS parent,
       c.cell,
       child.board,
       CASE child.outcome WHEN 'draw' THEN 'draw' WHEN p.turn THEN 'win' ELSE 'loss' END AS verdict,
       child.plies_left + 1 AS plies_left,
       c.cell = p.best_move AS is_best
FROM positions AS p
CROSS JOIN cells AS c
  ON c.variant = p.variant AND substr(p.board, c.cell, 1) = '_'
CROSS JOIN positions AS child
  ON child.variant = p.variant
 AND child.board = substr(p.board, 1, c.cell - 1) || p.turn || substr(p.board, c.cell + 1)
WHERE p.turn IS NOT NULL
