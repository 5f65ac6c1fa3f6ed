CREATE PROCEDURE _place(
  IN in_mark CHAR(1) CHARSET ascii,
  IN in_row  TEXT CHARSET utf8mb4,
  IN in_col  TEXT CHARSET utf8mb4)
  COMMENT 'Private. What place_x and place_o do: checks that the mark is the one to move, and plays.'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_variant VARCHAR(16) CHARSET ascii;
  DECLARE v_start VARCHAR(89) CHARSET ascii;
  DECLARE v_turn CHAR(1) CHARSET ascii;
  DECLARE v_id BIGINT;
  DECLARE v_ply INT;
  DECLARE v_shares_mark BOOLEAN;

  CALL _game_under_way('3x3', in_mark, 1, in_row, in_col, v_id);
  SELECT variant, start, ply, shares_mark INTO v_variant, v_start, v_ply, v_shares_mark
  FROM games JOIN variants USING (variant) WHERE id = v_id;
  IF v_shares_mark THEN
    CALL _refuse(31018, 'This game is Notakto. Use place_on(board_number, row, col), or new_game.', NULL);
  END IF;
  CALL _turn(v_variant, v_start, v_ply, v_turn);
  IF v_turn <> in_mark THEN
    CALL _refuse(31004,
      CONCAT('You are to move as ', v_turn, ', not ', in_mark, '. Use place_', v_turn, ', or new_game.'), NULL);
  END IF;
  CALL _move_and_show(v_id, 1, in_row, in_col);
END
