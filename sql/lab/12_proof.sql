-- Every game that the bot can be drawn into, on each side. On its turn only its own move is followed,
-- and on the opponent's turn every move is. A finished board has no moves, which ends the recursion.
WITH RECURSIVE play AS (
  SELECT sides.bot, p.board, p.turn, p.outcome
  FROM (SELECT 'x' AS bot UNION ALL SELECT 'o') AS sides
  JOIN positions AS p ON p.variant = '3x3' AND p.board = '_________'
  UNION ALL
  SELECT play.bot, p.board, p.turn, p.outcome
  FROM play
  JOIN scratch_ada.mybot AS choice ON choice.board = play.board
  JOIN moves AS m ON m.variant = '3x3' AND m.parent = play.board
  JOIN positions AS p ON p.variant = '3x3' AND p.board = m.board
  WHERE play.turn <> play.bot OR m.cell = choice.cell
)
SELECT bot,
       COUNT(*) AS games,
       SUM(outcome = bot) AS wins,
       SUM(outcome = 'draw') AS draws,
       SUM(outcome NOT IN (bot, 'draw')) AS losses
FROM play
WHERE turn IS NULL
GROUP BY bot
ORDER BY bot DESC;
