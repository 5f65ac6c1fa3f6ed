-- RANK gives equal moves one place, and then skips as many places as they took up.
SELECT cell, verdict, plies_left,
       RANK() OVER (ORDER BY FIELD(verdict, 'win', 'draw', 'loss')) AS place,
       COUNT(*) OVER (PARTITION BY verdict) AS alike
FROM moves
WHERE variant = '3x3' AND parent = 'xo_______'
ORDER BY place, cell;
