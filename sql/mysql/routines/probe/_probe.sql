CREATE PROCEDURE _probe(
  IN  in_variant VARCHAR(16) CHARSET ascii,
  IN  in_board   VARCHAR(89) CHARSET ascii,
  OUT out_moves  JSON)
  COMMENT 'Private. The moves of a board, however its variant is stored: none if the game is over, and NULL
           if the board is not legal. A procedure cannot return a table, so this is a JSON array, which
           JSON_TABLE turns back into rows. Each move has cell, board, turn, verdict, plies_left, is_best and
           ends_game, as in graph_moves; and kills, which says that it ends one of several boards.
           In a game that could go on for ever, ply_limit is the ply from which that move draws it.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_stored_as VARCHAR(16) CHARSET ascii;

  CALL _stored_as(in_variant, v_stored_as);
  CALL _probe_store(v_stored_as, in_variant, in_board, out_moves);
END
