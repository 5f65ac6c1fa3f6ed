/*
title = "Transactions: take it back"
minutes = 5
marked_by = "_lab_transaction"
idea = """
What you do after `START TRANSACTION` is yours alone until you `COMMIT`, and `ROLLBACK` takes it all back. These lines
start a game, play cell 2 when it has had 0 plies, and keep its board in a variable, which no `ROLLBACK` touches.

    CALL game_start('3x3', 'x', 'perfect', 'computer', NULL, NULL, @id);
    CALL game_move(@id, 0, 2);
    SELECT board INTO @inside FROM games WHERE id = @id;"""
task = """
Run the last two in a transaction, and roll it back. In another, play cell 5 and commit. Look at your row of `games` as
you go. End with:

    CREATE TABLE scratch_ada.seen AS SELECT @id AS game, @inside AS inside;"""
hints = [
  """
Start the game before the transaction, or the `ROLLBACK` takes the game too. Afterwards it has had 0 plies again. To
begin afresh, start a new game and `DROP TABLE IF EXISTS scratch_ada.seen;`.""",
  """
    CALL game_start(...);
    START TRANSACTION;
    ...
    ROLLBACK;
    SELECT board, ply, @inside FROM games WHERE id = @id;
    START TRANSACTION;
    CALL game_move(@id, ..., 5);
    COMMIT;
    CREATE TABLE ...;""",
]
*/

-- A routine commits only a transaction that it began, so inside this one the decision is yours.
-- Nobody else sees a move until it is committed: a neighbour reads the empty board until the COMMIT.
CALL game_start('3x3', 'x', 'perfect', 'computer', NULL, NULL, @id);

START TRANSACTION;
CALL game_move(@id, 0, 2);
SELECT board INTO @inside FROM games WHERE id = @id;
ROLLBACK;
SELECT @inside AS inside, board AS rolled_back, ply FROM games WHERE id = @id;

START TRANSACTION;
CALL game_move(@id, 0, 5);
COMMIT;
SELECT board AS committed, ply FROM games WHERE id = @id;

-- CREATE and DROP commit whatever is open, so they come last.
DROP TABLE IF EXISTS scratch_ada.seen;
CREATE TABLE scratch_ada.seen AS SELECT @id AS game, @inside AS inside;
