/*
title = "EXPLAIN: what an index saves"
minutes = 5
marked_by = "_lab_index"
idea = """
Put `EXPLAIN FORMAT=TRADITIONAL` before a query, and the server shows its plan instead of running it. The `type` ALL
means that every row is read, and ref that an index leads straight to the right ones."""
task = """
Copy `board` and `best_move` for `3x3` into a table `scratch_ada.boards`, with `CREATE TABLE ... AS SELECT`. Explain a
`SELECT *` from it where `board = 'x___o____'`. Create an index `by_board` on `board`, and explain it again. Then explain
a `SELECT *` where `board LIKE '%xxx'`. Why does the index not help?"""
hints = ["`CREATE INDEX by_board ON scratch_ada.boards (board);` makes the index."]
*/

-- The copy has the rows of positions and none of its keys, so the first plan reads them all.
DROP TABLE IF EXISTS scratch_ada.boards;
CREATE TABLE scratch_ada.boards AS SELECT board, best_move FROM positions WHERE variant = '3x3';
EXPLAIN FORMAT=TRADITIONAL SELECT best_move FROM scratch_ada.boards WHERE board = 'x___o____';

CREATE INDEX by_board ON scratch_ada.boards (board);
EXPLAIN FORMAT=TRADITIONAL SELECT best_move FROM scratch_ada.boards WHERE board = 'x___o____';

-- The index is sorted by the board's first characters, so it cannot help to find its last ones.
EXPLAIN FORMAT=TRADITIONAL SELECT best_move FROM scratch_ada.boards WHERE board LIKE '%xxx';
