CREATE PROCEDURE _move_and_show(
  IN in_id           BIGINT,
  IN in_board_number TEXT CHARSET utf8mb4,
  IN in_row          TEXT CHARSET utf8mb4,
  IN in_col          TEXT CHARSET utf8mb4)
  COMMENT 'Private. Plays a move, and shows the board after it and again after the reply.'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_variant VARCHAR(16) CHARSET ascii;
  DECLARE v_start, v_board, v_replied_to VARCHAR(89) CHARSET ascii;
  DECLARE v_turn CHAR(1) CHARSET ascii;
  DECLARE v_ply, v_cell INT;
  DECLARE v_moves JSON;
  DECLARE v_has_both_sides BOOLEAN;
  -- The cell is not free. This caller gave a row and a column, and is told the free cells in that form.
  DECLARE EXIT HANDLER FOR 31003 BEGIN
    CALL _probe(v_variant, v_board, v_moves);
    CALL _refuse_cell(v_variant, v_board, v_moves, v_cell, TRUE);
  END;

  SELECT variant, start, board, ply, rival = player INTO v_variant, v_start, v_board, v_ply, v_has_both_sides
  FROM games WHERE id = in_id;
  CALL _read_cell(v_variant, in_board_number, in_row, in_col, v_cell);
  CALL _move(in_id, NULL, v_board, v_cell, v_replied_to);
  IF v_has_both_sides THEN -- A connection that has resumed the game takes the side of its first move.
    CALL _turn(v_variant, v_start, v_ply, v_turn);
    CALL _remember_seat(in_id, v_turn);
  END IF;

  IF v_replied_to IS NOT NULL THEN
    CALL _show_board(v_variant, v_replied_to);
  END IF;
  CALL _show_game(in_id);
END
