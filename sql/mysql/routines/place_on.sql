CREATE PROCEDURE place_on(
  IN in_board_number TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  IN in_row          TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  IN in_col          TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin)
  COMMENT 'A move in Notakto, and the reply. With no game under way it starts one on three boards.
           Example: CALL place_on(2, 1, 3);'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_id BIGINT;
  DECLARE v_variant VARCHAR(16) CHARSET ascii COLLATE ascii_bin;

  CALL _game_under_way('notakto3', 'x', in_board_number, in_row, in_col, v_id);
  SELECT variant INTO v_variant FROM games WHERE id = v_id;
  IF v_variant NOT LIKE 'notakto%' THEN
    CALL _refuse(31018, CONCAT('This game is ', v_variant, '. Use place_x or place_o, or new_game.'), NULL);
  END IF;
  CALL _move_and_show(v_id, 'x', in_board_number, in_row, in_col);
END
