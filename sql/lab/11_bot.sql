-- Each line of the ORDER BY is one rule, and it only breaks the ties of the lines above it.
CREATE OR REPLACE VIEW scratch_ada.mybot AS
SELECT parent AS board, cell
FROM (
  SELECT parent, cell,
         ROW_NUMBER() OVER (
           PARTITION BY parent
           ORDER BY verdict = 'win' AND plies_left = 1 DESC,
                    verdict = 'loss' AND plies_left = 2,
                    FIELD(cell, 5, 1, 3, 7, 9, 2, 4, 6, 8)
         ) AS place
  FROM moves
  WHERE variant = '3x3'
) AS ranked
WHERE place = 1;

SELECT board, cell FROM scratch_ada.mybot
WHERE board IN ('_________', 'xx__o____', 'xx_oo___x')
ORDER BY board;
