CREATE PROCEDURE game_help()
  COMMENT 'Lists the calls that play the game, and those of the SQL lab.
           Example: CALL game_help();'
  DETERMINISTIC CONTAINS SQL SQL SECURITY DEFINER
BEGIN
  SELECT 'place_x(row, col)' AS `call`, 'Move as x; starts a game if need be' AS does
  UNION ALL SELECT 'place_o(row, col)', 'Move as o'
  UNION ALL SELECT 'place_on(board_number, row, col)', 'Move in Notakto'
  UNION ALL SELECT 'new_game(variant, side, level)', 'Start a game; NULL is the default'
  UNION ALL SELECT 'hint()', 'Every legal move, best first'
  UNION ALL SELECT 'moves_of(variant, board)', 'The same, for any board'
  UNION ALL SELECT 'undo_move()', 'Take back your move and the reply'
  UNION ALL SELECT 'resume_game(id)', 'Pick up a game; NULL is your latest'
  UNION ALL SELECT 'challenge(rival, variant, side)', 'Offer a game; a NULL rival is anyone'
  UNION ALL SELECT 'join_game(id)', 'Take a challenge; NULL is the oldest'
  UNION ALL SELECT 'await_move(seconds)', 'Wait for your turn; NULL is 60'
  UNION ALL SELECT 'resign()', 'Give up, or withdraw your challenge'
  UNION ALL SELECT 'review_game(id)', 'Judge each move; NULL is this game'
  UNION ALL SELECT 'display_board(board)', 'Show a board; NULL is the current one'
  UNION ALL SELECT 'cell_at(board, row, col)', 'Show the mark in one cell'
  UNION ALL SELECT 'show_routine(name)', 'The source of a routine; NULL lists them'
  UNION ALL SELECT 'lab(number)', 'Learn SQL: start with CALL lab(NULL);'
  UNION ALL SELECT 'lab_hint(number)', 'The next hint for an exercise'
  UNION ALL SELECT 'lab_check(number, query)', 'Mark your answer to an exercise'
  UNION ALL SELECT 'game_help()', 'This list';
END
