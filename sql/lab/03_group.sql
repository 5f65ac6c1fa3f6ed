-- A comparison is 1 when it is true and 0 when it is false, so its SUM counts the rows where it holds.
-- A line takes three marks of one side, and x has its third only on the fifth move.
SELECT LENGTH(REPLACE(board, '_', '')) AS marks,
       COUNT(*) AS boards,
       SUM(turn IS NULL) AS finished
FROM positions
WHERE variant = '3x3'
GROUP BY marks
ORDER BY marks;
