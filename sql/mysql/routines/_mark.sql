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

  SELECT child.board, IF(child.turn IS NULL, child.outcome, NULL) INTO v_child, out_result
  FROM positions AS p
  JOIN positions AS child ON child.variant = p.variant AND child.board = INSERT(p.board, in_cell, 1, p.turn)
  WHERE p.variant = in_variant AND p.board = io_board AND SUBSTRING(p.board, in_cell, 1) = '_';

  IF v_child IS NULL THEN
    CALL _refuse_cell(in_variant, io_board, in_cell);
  END IF;
  SET io_board = v_child, io_ply = io_ply + 1;
  INSERT INTO game_moves (game_id, ply, cell) VALUES (in_id, io_ply, in_cell);
END
