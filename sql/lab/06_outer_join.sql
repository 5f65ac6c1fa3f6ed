-- The test of the verdict belongs in ON. In WHERE it would drop the openings that have no such reply.
-- COUNT(reply.cell) skips their NULL, where COUNT(*) would count it as 1.
SELECT opening.cell, COUNT(reply.cell) AS winning_replies
FROM moves AS opening
LEFT JOIN moves AS reply
  ON reply.variant = opening.variant AND reply.parent = opening.board AND reply.verdict = 'win'
WHERE opening.variant = '3x4' AND opening.parent = '____________' AND opening.cell IN (1, 2, 5, 6)
GROUP BY opening.cell
ORDER BY opening.cell;
