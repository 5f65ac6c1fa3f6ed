CREATE PROCEDURE _mark(
  IN    in_id      BIGINT,
  IN    in_variant VARCHAR(16) CHARSET ascii COLLATE ascii_bin,
  IN    in_cell    INT,
  INOUT io_board   VARCHAR(89) CHARSET ascii COLLATE ascii_bin,
  INOUT io_ply     INT,
  OUT   out_result VARCHAR(4) CHARSET ascii COLLATE ascii_bin)
  COMMENT 'Private. Records one move, and gives the board, ply and result after it.'
  MODIFIES SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_child VARCHAR(89) CHARSET ascii COLLATE ascii_bin;
  DECLARE v_legal BOOLEAN;

  IF in_variant LIKE 'notakto%' THEN
    CALL _notakto_child(in_variant, io_board, in_cell, v_child);
  ELSE
    SELECT MAX(board) INTO v_child FROM moves WHERE variant = in_variant AND parent = io_board AND cell = in_cell;
  END IF;
  IF v_child IS NULL THEN
    CALL _refuse_cell(in_variant, io_board, in_cell);
  END IF;

  CALL _look_up(in_variant, v_child, v_legal, out_result);
  SET io_board = v_child, io_ply = io_ply + 1;
  INSERT INTO game_moves (game_id, ply, cell) VALUES (in_id, io_ply, in_cell);
END
