CREATE PROCEDURE _lab_bot_never_loses(
  IN  in_bot      JSON,
  OUT out_board   VARCHAR(32) CHARSET ascii,
  OUT out_mistake VARCHAR(32) CHARSET utf8mb4,
  OUT out_message TEXT CHARSET utf8mb4)
  COMMENT 'Private. Plays every opponent against a whole bot, on both sides, and finds its earliest losing move.
           A bad move on a board that the bot can never be led to does it no harm.'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE CONTINUE HANDLER FOR NOT FOUND BEGIN END;

  WITH RECURSIVE bot AS ( -- Grouping makes the server store these rows, with an index on the board.
    SELECT board, MIN(cell) AS cell
    FROM JSON_TABLE(in_bot, '$[*]' COLUMNS (
      board VARCHAR(32) CHARSET ascii COLLATE ascii_bin PATH '$[0]', cell INT PATH '$[1]')) AS j
    GROUP BY board
  ), play AS (
    SELECT bot_moves, board, CAST('' AS CHAR(32)) AS cells
    FROM positions, (SELECT TRUE AS bot_moves UNION ALL SELECT FALSE) AS sides
    WHERE variant = '3x3' AND board = '_________'
    UNION ALL
    SELECT NOT play.bot_moves, m.board, CONCAT(play.cells, ' ', m.cell)
    FROM play
    STRAIGHT_JOIN bot ON bot.board = play.board
    STRAIGHT_JOIN moves AS m ON m.variant = '3x3' AND m.parent = play.board
    WHERE NOT play.bot_moves OR m.cell = bot.cell
  )
  SELECT play.board, 'beatable', CONCAT('Your bot can lose the game that begins', play.cells, '. On ',
           play.board, ' it plays ', m.cell, ', a loss with plies_left = ', m.plies_left, '.')
  INTO out_board, out_mistake, out_message
  FROM play
  STRAIGHT_JOIN bot ON bot.board = play.board
  STRAIGHT_JOIN moves AS m ON m.variant = '3x3' AND m.parent = play.board AND m.cell = bot.cell
  WHERE play.bot_moves AND m.verdict = 'loss'
  ORDER BY LENGTH(play.cells), play.cells LIMIT 1;
END
