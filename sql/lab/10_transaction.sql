/*
title = "Transactions: take it back"
minutes = 5
marked_by = "_lab_transaction"
idea = """
What you do after `START TRANSACTION` is yours alone until you `COMMIT`, and `ROLLBACK` takes it all back. The first of
these calls stores a new game, and puts its `id` in `@id`. The second plays cell 2 in a game that has had 0 plies, and
the computer replies.

    CALL game_start('3x3', 'x', 'perfect', 'computer', NULL, NULL, @id);
    CALL game_move(@id, 0, 2);"""
task = """
Start a game. Play cell 2 inside a transaction, and read the game's row in `games` before and after a `ROLLBACK`. In a
second transaction, play cell 5 and `COMMIT`."""
hints = ["After the `ROLLBACK` the game has had 0 plies again."]
*/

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
