-- A game counts if it began on the empty board, against the computer or another account. A game once lost
-- stays a loss, and a win or a draw counts only if it was unassisted.
-- A condition on `player` reaches each half of the union, where it has an index. SQLite would not carry
-- it through a GROUP BY, which is why this counts over a window.
CREATE VIEW standings AS
SELECT DISTINCT player, variant, opponent,
       COUNT(CASE WHEN NOT lost AND result <> 'draw' THEN 1 END) OVER record AS wins,
       COUNT(CASE WHEN NOT lost AND result = 'draw' THEN 1 END) OVER record AS draws,
       COUNT(CASE WHEN lost THEN 1 END) OVER record AS losses
FROM (
  SELECT g.player, g.variant, COALESCE(g.level, 'people') AS opponent, g.start, g.result, g.assisted,
         u.game_id IS NOT NULL OR g.result NOT IN (g.side, 'draw') AS lost
  FROM games AS g
  LEFT JOIN undone_losses AS u ON u.game_id = g.id
  WHERE g.level IS NOT NULL OR g.rival <> g.player
  UNION ALL
  SELECT g.rival, g.variant, COALESCE(g.level, 'people'), g.start, g.result, g.assisted, g.result = g.side
  FROM games AS g
  WHERE g.rival <> g.player
) AS seats
WHERE INSTR(start, 'x') = 0 AND (lost OR (result IS NOT NULL AND NOT assisted))
WINDOW record AS (PARTITION BY player, variant, opponent)
