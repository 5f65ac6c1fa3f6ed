-- Who wins each game from the empty board?
SELECT variant, outcome, plies_left
FROM positions
WHERE variant IN ('3x3', '3x3-misere', '3x4')
  AND board IN ('_________', '____________')
ORDER BY variant;
