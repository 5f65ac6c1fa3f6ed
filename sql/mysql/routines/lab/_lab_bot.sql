CREATE PROCEDURE _lab_bot(
  IN  in_number   INT,
  OUT out_mistake VARCHAR(32) CHARSET utf8mb4,
  OUT out_message TEXT CHARSET utf8mb4)
  COMMENT 'Private. Marks the caller''s view `mybot`, and shows a board on which it fails.
           The bot of exercise 11 must keep three rules. A later one must never lose, however it chooses.'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_bot JSON;
  DECLARE v_board VARCHAR(32) CHARSET ascii;

  CALL _lab_left('mybot', 'board, cell', v_bot, out_mistake, out_message);
  IF out_mistake IS NULL THEN
    CALL _lab_bot_is_whole(v_bot, v_board, out_mistake, out_message);
  END IF;
  IF out_mistake IS NULL AND in_number = 11 THEN
    CALL _lab_bot_keeps_rules(v_bot, v_board, out_mistake, out_message);
  ELSEIF out_mistake IS NULL THEN
    CALL _lab_bot_never_loses(v_bot, v_board, out_mistake, out_message);
  END IF;
  IF v_board IS NOT NULL THEN -- As part of the text, because a result set of its own would scroll away.
    SELECT CONCAT(out_message, GROUP_CONCAT(IF(col_no = 1, '\n   ', ''), ' ', MID(v_board, cell, 1)
                                            ORDER BY cell SEPARATOR ''))
    INTO out_message FROM cells WHERE variant = '3x3';
  END IF;
END
