CREATE PROCEDURE _lab_bot_keeps_rules(
  IN  in_bot      JSON,
  OUT out_board   VARCHAR(32) CHARSET ascii,
  OUT out_mistake VARCHAR(32) CHARSET utf8mb4,
  OUT out_message TEXT CHARSET utf8mb4)
  COMMENT 'Private. Does a whole bot win at once, else block, else take the centre, a corner or an edge?
           The rules leave it free to choose among wins, and among moves when all of them lose at once.'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE CONTINUE HANDLER FOR NOT FOUND BEGIN END;

  WITH options AS ( -- The lower its cost, the more the rules like a move.
    SELECT m.parent, m.cell, m.cell = bot.cell AS is_chosen,
           CASE WHEN m.verdict = 'win' AND m.plies_left = 1 THEN 0
                WHEN m.verdict = 'loss' AND m.plies_left = 2 THEN 10
                ELSE FIELD(m.cell, 5, 1, 3, 7, 9, 2, 4, 6, 8) END AS cost
    FROM JSON_TABLE(in_bot, '$[*]' COLUMNS (
      board VARCHAR(32) CHARSET ascii COLLATE ascii_bin PATH '$[0]', cell INT PATH '$[1]')) AS bot
    STRAIGHT_JOIN moves AS m ON m.variant = '3x3' AND m.parent = bot.board
  ), compared AS (
    SELECT options.*, FIRST_VALUE(cell) OVER liking AS right_cell, FIRST_VALUE(cost) OVER liking AS least_cost
    FROM options WINDOW liking AS (PARTITION BY parent ORDER BY cost, cell)
  ), breaches AS (
    SELECT parent, cell, right_cell, CASE WHEN least_cost = 0 THEN 1 WHEN cost = 10 THEN 2 ELSE 3 END AS rule
    FROM compared WHERE is_chosen AND cost > least_cost
  )
  SELECT parent, CONCAT('breaks rule ', rule),
         CONCAT('On ', parent, ' your bot plays ', cell, ', which breaks rule ', rule, '. Cell ', right_cell,
           ELT(rule, ' wins at once.', ' stops the other side from winning at once.', ' comes first.'))
  INTO out_board, out_mistake, out_message
  FROM breaches ORDER BY rule, LENGTH(REPLACE(parent, '_', '')), parent LIMIT 1;
END
