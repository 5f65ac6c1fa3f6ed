-- A minimax that ignores distance takes the first cell that wins, sooner or later.
-- On how many boards does it walk past a win in one move?
SELECT COUNT(*) AS boards
FROM (
  SELECT parent
  FROM moves
  WHERE variant = '3x3' AND verdict = 'win'
  GROUP BY parent
  HAVING MIN(cell) < MIN(CASE WHEN plies_left = 1 THEN cell END)
) AS slow;
