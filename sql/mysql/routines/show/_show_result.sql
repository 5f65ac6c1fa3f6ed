CREATE PROCEDURE _show_result(
  IN in_id    BIGINT,
  IN in_side  CHAR(1) CHARSET ascii,
  IN in_other VARCHAR(128) CHARSET utf8mb4)
  COMMENT 'Private. Announces the end of a game to whoever plays in_side. in_other is the account on the
           other side, if there is one.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_level VARCHAR(8) CHARSET ascii;
  DECLARE v_result VARCHAR(4) CHARSET ascii;
  DECLARE v_winner, v_loser, v_why VARCHAR(160) CHARSET utf8mb4;
  DECLARE v_ply, v_draw_from_ply, v_last_ply INT;
  DECLARE v_shares_mark, v_misere, v_resigned BOOLEAN;

  SELECT result, level, ply, draw_from_ply, last_ply, shares_mark, misere, game_id IS NOT NULL
  INTO v_result, v_level, v_ply, v_draw_from_ply, v_last_ply, v_shares_mark, v_misere, v_resigned
  FROM games JOIN variants USING (variant) LEFT JOIN resignations ON game_id = id WHERE id = in_id;

  IF v_level IS NOT NULL OR in_other IS NOT NULL THEN
    SET v_winner = IF(v_result = in_side, 'You win!', CONCAT(COALESCE(in_other, 'The computer'), ' wins.')),
        v_loser = IF(v_result = in_side, in_other, 'You');
  ELSEIF v_shares_mark THEN
    SET v_winner = CONCAT('The ', IF(v_result = 'x', 'first', 'second'), ' player wins.'),
        v_loser = CONCAT('The ', IF(v_result = 'x', 'second', 'first'), ' player');
  ELSE
    SET v_winner = CONCAT(v_result, ' wins.'), v_loser = IF(v_result = 'x', 'o', 'x');
  END IF;

  SET v_why = CASE WHEN v_resigned THEN CONCAT(v_loser, ' resigned.')
                   WHEN v_result <> 'draw' THEN IF(v_misere AND NOT v_shares_mark, 'A line loses.', NULL)
                   WHEN v_ply >= v_last_ply THEN CONCAT('No game goes on past ply ', v_last_ply, '.')
                   WHEN v_ply >= v_draw_from_ply THEN CONCAT('After ', v_ply, ' plies, nobody can force a win.') END;
  SELECT CONCAT_WS(' ', v_why, IF(v_result = 'draw', 'A draw.', v_winner)) AS result;
END
