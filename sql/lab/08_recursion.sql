-- The first SELECT runs once. The second runs on the rows that were added last, until it finds no more.
WITH RECURSIVE game AS (
  SELECT 0 AS ply, board FROM positions WHERE variant = '3x4' AND board = '____________'
  UNION ALL
  SELECT game.ply + 1, m.board
  FROM game JOIN moves AS m ON m.variant = '3x4' AND m.parent = game.board AND m.is_best
)
SELECT ply, board FROM game ORDER BY ply;
