/*
title = "Outer join: count what is not there"
minutes = 10
needs = ["3x4"]
idea = """
A plain `JOIN` drops a row that has no partner. A `LEFT JOIN` keeps it, with NULL in the partner's columns.

x can win `3x4`, but not with every opening. In `moves`, an opening's `parent` is the empty board of twelve cells, and a
reply's `parent` is the opening's `board`."""
task = """
For each of the `3x4` openings in cells 1, 2, 5 and 6 (the rest are their mirror images), count o's replies that have
the verdict `win`. An opening that has none gets 0."""
columns = ["cell", "winning_replies"]
hints = [
  "Test the reply's verdict in `ON`. In `WHERE`, the test would drop the openings whose reply is NULL.",
  """
`COUNT(reply.cell)` skips a NULL, where `COUNT(*)` counts it.

    SELECT opening.cell, COUNT(reply.cell)
    FROM moves AS opening
    LEFT JOIN moves AS reply ON ... AND ... AND ...
    WHERE opening.variant = '3x4' AND ... AND ...
    GROUP BY opening.cell""",
]

[[slips]]
mistake = "board for parent"
pattern = '''^(?!.*\bpositions\b).*\bboard\s*=\s*(['"]_+['"]|\w+\.board\b)'''
message = "In moves, board is after the move. The one before it is parent."

[[slips]]
mistake = "inner join"
pattern = '^(?!.*\b(LEFT|RIGHT|SUM|CASE|IF)\b).*\bJOIN\b'
message = "A plain JOIN drops an opening with no such reply. Use LEFT JOIN."

[[slips]]
mistake = "WHERE after LEFT JOIN"
pattern = '\bLEFT\s+(OUTER\s+)?JOIN\s+moves\b.*\bWHERE\b.*\bverdict\b'
message = "WHERE drops the rows that LEFT JOIN kept. Test the verdict in ON."

[[slips]]
mistake = "NULL counted"
pattern = '\bCOUNT\s*\(\s*\*\s*\).*\bLEFT\s+(OUTER\s+)?JOIN\b'
message = "COUNT(*) counts a missing reply as 1. Count a column of the reply."
*/

-- The test of the verdict belongs in ON. In WHERE it would drop the openings that have no such reply.
-- COUNT(reply.cell) skips their NULL, where COUNT(*) would count it as 1.
SELECT opening.cell, COUNT(reply.cell) AS winning_replies
FROM moves AS opening
LEFT JOIN moves AS reply
  ON reply.variant = opening.variant AND reply.parent = opening.board AND reply.verdict = 'win'
WHERE opening.variant = '3x4' AND opening.parent = '____________' AND opening.cell IN (1, 2, 5, 6)
GROUP BY opening.cell
ORDER BY opening.cell;
