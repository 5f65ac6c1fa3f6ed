CREATE PROCEDURE moves_of(
  IN in_variant TEXT CHARSET utf8mb4,
  IN in_board   TEXT CHARSET utf8mb4)
  COMMENT 'Lists the moves of any board, best first, as hint() does. A finished board has none.
           in_variant: such as 3x3-misere. NULL is the one that the size of the board suggests.
           in_board: row by row, of x, o and _; in vanishing with its order, as in xx__o____:152.
             NULL is the empty one.
           Example: CALL moves_of(''3x3'', ''x___o___x'');'
  READS SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_variant VARCHAR(16) CHARSET ascii;
  DECLARE v_board VARCHAR(89) CHARSET ascii;
  DECLARE v_moves JSON;

  CALL _read_position(in_variant, in_board, v_variant, v_board, v_moves);
  CALL _show_moves(v_variant, v_moves);
END
