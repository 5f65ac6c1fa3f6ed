CREATE PROCEDURE _show_game(IN in_id BIGINT)
  COMMENT 'Private. Shows the board of a game, and announces the end if it has come.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_variant, v_side, v_level, v_board, v_result VARCHAR(89) CHARSET ascii;
  DECLARE v_shares_mark, v_misere BOOLEAN;

  SELECT variant, side, level, board, result, shares_mark, misere
  INTO v_variant, v_side, v_level, v_board, v_result, v_shares_mark, v_misere
  FROM games JOIN variants USING (variant) WHERE id = in_id;

  CALL _show_board(v_variant, v_board);
  IF v_result IS NOT NULL THEN
    SELECT CONCAT(
      IF(v_misere AND NOT v_shares_mark AND v_result <> 'draw', 'A line loses. ', ''),
      CASE WHEN v_result = 'draw' THEN 'A draw.'
           WHEN v_level IS NOT NULL THEN IF(v_result = v_side, 'You win!', 'The computer wins.')
           WHEN v_shares_mark THEN CONCAT('The ', IF(v_result = 'x', 'first', 'second'), ' player wins.')
           ELSE CONCAT(v_result, ' wins.') END) AS result;
  END IF;
END
