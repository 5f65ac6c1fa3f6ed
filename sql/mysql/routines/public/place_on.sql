CREATE PROCEDURE place_on(
  IN in_board_number TEXT CHARSET utf8mb4,
  IN in_row          TEXT CHARSET utf8mb4,
  IN in_col          TEXT CHARSET utf8mb4)
  COMMENT 'A move in Notakto, and the reply. With no game under way it starts one on three boards.
           in_board_number: which board, from 1.
           in_row, in_col: the cell, counted from 1 at the top left.
           Example: CALL place_on(2, 1, 3);'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_id BIGINT;
  DECLARE v_variant VARCHAR(16) CHARSET ascii;
  DECLARE v_shares_mark BOOLEAN;

  CALL _game_under_way('notakto3', 'x', in_board_number, in_row, in_col, v_id);
  SELECT variant, shares_mark INTO v_variant, v_shares_mark
  FROM games JOIN variants USING (variant) WHERE id = v_id;
  IF NOT v_shares_mark THEN
    CALL _refuse(31018, CONCAT('This game is ', v_variant, '. Use place_x or place_o, or new_game.'), NULL);
  END IF;
  CALL _move_and_show(v_id, in_board_number, in_row, in_col);
END
