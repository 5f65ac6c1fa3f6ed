-- A move is legal if the board that it makes has a row. Verdicts are for the side that moves.
-- STRAIGHT_JOIN keeps this three index lookups even while a build has left the statistics stale.
CREATE OR REPLACE SQL SECURITY INVOKER VIEW moves AS
SELECT p.variant,
       p.board AS parent,
       c.cell,
       child.board,
       CONVERT(CASE child.outcome WHEN 'draw' THEN 'draw' WHEN p.turn THEN 'win' ELSE 'loss' END USING ascii)
         AS verdict,
       child.plies_left + 1 AS plies_left,
       c.cell = p.best_move AS is_best
FROM positions AS p
STRAIGHT_JOIN cells AS c
  ON c.variant = p.variant AND SUBSTRING(p.board, c.cell, 1) = '_'
STRAIGHT_JOIN positions AS child
  ON child.variant = p.variant AND child.board = INSERT(p.board, c.cell, 1, p.turn)
WHERE p.turn IS NOT NULL
