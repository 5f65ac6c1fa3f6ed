CREATE PROCEDURE _enter_game(IN in_id BIGINT)
  COMMENT 'Private. Makes a game the current one, says how to play it, and shows it.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  SET @tttdb_game = in_id;

  SELECT g.id AS game, g.variant, g.level,
         CASE WHEN g.variant LIKE 'notakto%' THEN 'place_on(board, row, col)'
              WHEN g.level IS NULL THEN 'place_x or place_o(row, col)'
              ELSE CONCAT('place_', g.side, '(row, col)') END AS move_with
  FROM games AS g
  WHERE g.id = in_id;

  SELECT v.rule FROM games AS g JOIN variants AS v ON v.variant = g.variant WHERE g.id = in_id;
  CALL _show_game(in_id);
END
