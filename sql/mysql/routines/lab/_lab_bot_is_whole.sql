CREATE PROCEDURE _lab_bot_is_whole(
  IN  in_bot      JSON,
  OUT out_board   VARCHAR(32) CHARSET ascii,
  OUT out_mistake VARCHAR(32) CHARSET utf8mb4,
  OUT out_message TEXT CHARSET utf8mb4)
  COMMENT 'Private. Has the bot one free cell for each unfinished board, and no other row? If so, all are NULL.'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE CONTINUE HANDLER FOR NOT FOUND BEGIN END;

  WITH bot AS (
    SELECT board, COUNT(*) AS answers, COALESCE(MIN(cell), 'NULL') AS cell
    FROM JSON_TABLE(in_bot, '$[*]' COLUMNS (
      board VARCHAR(32) CHARSET ascii COLLATE ascii_bin PATH '$[0]',
      cell  VARCHAR(32) CHARSET ascii PATH '$[1]')) AS j
    GROUP BY board
  ), faults AS (
    SELECT 1 AS place, p.board, 'extra board' AS mistake,
           CONCAT('Your bot has a row for ', COALESCE(bot.board, 'NULL'), IF(p.board IS NULL,
             ', which is not a board of 3x3. Did you say which variant?',
             ', where the game is over. In moves, the board before a move is parent.')) AS message
    FROM bot LEFT JOIN positions AS p ON p.variant = '3x3' AND p.board = bot.board WHERE p.turn IS NULL
    UNION ALL
    SELECT 2, board, 'several moves', CONCAT('Your bot has ', answers, ' rows for ', board, '. Keep only one.')
    FROM bot WHERE answers > 1
    UNION ALL
    SELECT 3, p.board, 'missing board', CONCAT('Your bot has no row for ', p.board,
             '. It must move on every unfinished board, even a lost one.')
    FROM positions AS p LEFT JOIN bot ON bot.board = p.board
    WHERE p.variant = '3x3' AND p.turn IS NOT NULL AND bot.board IS NULL
    UNION ALL
    SELECT 4, board, 'illegal cell',
           CONCAT('On ', board, ' your bot plays ', cell, '. That is not a free cell from 1 to 9.')
    FROM bot WHERE IF(cell REGEXP '^[1-9]([.]0*)?$', MID(board, LEFT(cell, 1), 1) <> '_', TRUE)
  )
  SELECT board, mistake, message INTO out_board, out_mistake, out_message
  FROM faults ORDER BY place, LENGTH(REPLACE(board, '_', '')), board, message LIMIT 1;
END
