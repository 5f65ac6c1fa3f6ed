/*
title = "Mend the bot"
minutes = 5
marked_by = "_lab_bot"
idea = """
As x your bot never loses, but as o it can be beaten by a fork: x threatens two lines at once, and o can block only
one."""
task = "Change rule 2 in `scratch_ada.mybot`, so that the bot sees a fork coming and never loses."
hints = ["A move that allows a fork loses in four plies: itself, the fork, the block and the win."]
*/

-- A move that allows a fork loses in four plies: itself, the fork, the block and the win.
-- Rule 2 now sees that far.
CREATE OR REPLACE VIEW scratch_ada.mybot AS
SELECT parent AS board, cell
FROM (
  SELECT parent, cell,
         ROW_NUMBER() OVER (
           PARTITION BY parent
           ORDER BY verdict = 'win' AND plies_left = 1 DESC,
                    verdict = 'loss' AND plies_left <= 4,
                    FIELD(cell, 5, 1, 3, 7, 9, 2, 4, 6, 8)
         ) AS place
  FROM moves
  WHERE variant = '3x3'
) AS ranked
WHERE place = 1;
