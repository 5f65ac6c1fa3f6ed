CREATE PROCEDURE _enter_game(IN in_id BIGINT)
  COMMENT 'Private. Makes a game the current one, says how to play it, and shows it.'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_side CHAR(1) CHARSET ascii;
  DECLARE v_state VARCHAR(9) CHARSET ascii;

  SET @tttdb_game = in_id;
  CALL _seat(in_id, v_state, v_side);
  IF v_state = 'open' THEN -- Whoever resumes a challenge keeps its side, should the same account join.
    CALL _remember_seat(in_id, v_side);
  END IF;

  SELECT id AS game, variant, level,
         CASE WHEN shares_mark THEN 'place_on(board, row, col)'
              WHEN level IS NULL AND v_state IS NULL THEN 'place_x or place_o(row, col)'
              ELSE CONCAT('place_', v_side, '(row, col)') END AS move_with
  FROM games JOIN variants USING (variant)
  WHERE id = in_id;

  SELECT rule FROM games JOIN variants USING (variant) WHERE id = in_id;
  CALL _show_game(in_id);
END
