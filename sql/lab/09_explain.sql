-- The copy has the rows of positions and none of its keys, so the first plan reads them all.
DROP TABLE IF EXISTS scratch_ada.boards;
CREATE TABLE scratch_ada.boards AS SELECT board, best_move FROM positions WHERE variant = '3x3';
EXPLAIN FORMAT=TRADITIONAL SELECT best_move FROM scratch_ada.boards WHERE board = 'x___o____';

CREATE INDEX by_board ON scratch_ada.boards (board);
EXPLAIN FORMAT=TRADITIONAL SELECT best_move FROM scratch_ada.boards WHERE board = 'x___o____';

-- The index is sorted by the board's first characters, so it cannot help to find its last ones.
EXPLAIN FORMAT=TRADITIONAL SELECT best_move FROM scratch_ada.boards WHERE board LIKE '%xxx';
