-- A routine commits only a transaction that it began, so inside this one the decision is yours.
-- Nobody else sees a move until it is committed: a neighbour reads the empty board at the first two moments.
CALL game_start('3x3', 'x', 'perfect', 'computer', NULL, NULL, @id);

START TRANSACTION;
CALL game_move(@id, 0, 2);
SELECT 'inside' AS moment, board, ply FROM games WHERE id = @id;
ROLLBACK;
SELECT 'rolled back' AS moment, board, ply FROM games WHERE id = @id;

START TRANSACTION;
CALL game_move(@id, 0, 5);
COMMIT;
SELECT 'committed' AS moment, board, ply FROM games WHERE id = @id;
