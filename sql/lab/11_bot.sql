/*
title = "A bot is a view"
minutes = 10
marked_by = "_lab_bot"
idea = """
A view is a query with a name. One that gives a cell for each board is a bot. This bot chooses as many people do:

1. Win at once if you can. Such a move has the verdict `win`, and `plies_left` is 1.

2. Otherwise, avoid a move that lets the other side win at once. Its verdict is `loss`, and `plies_left` is 2.

3. Among the moves that remain, take the first in the order 5, 1, 3, 7, 9, 2, 4, 6, 8."""
task = """
Create it as the view `scratch_ada.mybot`, with the columns `board` and `cell`, and one row for each unfinished `3x3`
board."""
hints = ["Number each board's moves with `ROW_NUMBER() OVER (PARTITION BY parent ORDER BY ...)`, and keep number 1."]
*/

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
