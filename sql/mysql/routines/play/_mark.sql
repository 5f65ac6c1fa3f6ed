CREATE PROCEDURE _mark(
  IN    in_id      BIGINT,
  IN    in_variant VARCHAR(16) CHARSET ascii,
  IN    in_moves   JSON,
  IN    in_cell    INT,
  INOUT io_board   VARCHAR(89) CHARSET ascii,
  INOUT io_ply     INT,
  OUT   out_result VARCHAR(4) CHARSET ascii)
  COMMENT 'Private. Records one of the moves that _probe gave, and gives the board, ply and result after it.'
  MODIFIES SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_turn, v_verdict, v_child VARCHAR(89) CHARSET ascii;
  DECLARE v_ends BOOLEAN;

  SELECT board, verdict, ends_game INTO v_child, v_verdict, v_ends
  FROM JSON_TABLE(in_moves, '$[*]' COLUMNS (
    cell      INT         PATH '$.cell',
    board     VARCHAR(89) PATH '$.board',
    verdict   VARCHAR(4)  PATH '$.verdict',
    ends_game INT         PATH '$.ends_game')) AS m
  WHERE cell = in_cell;
  IF v_child IS NULL THEN
    CALL _refuse_cell(in_variant, io_board, in_moves, in_cell, FALSE);
  END IF;

  IF v_ends THEN
    CALL _turn(IF(v_verdict = 'win', io_board, v_child), v_turn); -- The mover wins, or else the other side.
    SET out_result = IF(v_verdict = 'draw', 'draw', v_turn);
  END IF;
  SET io_board = v_child, io_ply = io_ply + 1;
  INSERT INTO game_moves (game_id, ply, cell) VALUES (in_id, io_ply, in_cell);
END
