CREATE PROCEDURE hint()
  COMMENT 'Lists every legal move with its verdict for you, best first.
           Example: CALL hint();'
  READS SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_variant, v_board VARCHAR(89) CHARSET ascii;
  DECLARE v_moves JSON;

  CALL _read_board(NULL, v_variant, v_board);
  CALL _probe(v_variant, v_board, v_moves);
  CALL _show_moves(v_variant, v_moves);
END
