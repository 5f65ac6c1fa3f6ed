-- WHERE chooses rows before they are grouped, and HAVING chooses among the groups.
SELECT value, COUNT(*) AS boards, COUNT(DISTINCT class) AS classes
FROM notakto_boards
WHERE live
GROUP BY value
HAVING COUNT(*) >= 20
ORDER BY boards DESC, value;
