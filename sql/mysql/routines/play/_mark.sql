CREATE PROCEDURE _mark(
  IN    in_variant VARCHAR(16) CHARSET ascii,
  IN    in_moves   JSON,
  IN    in_cell    INT,
  INOUT io_board   VARCHAR(89) CHARSET ascii,
  INOUT io_ply     INT,
  OUT   out_result VARCHAR(4) CHARSET ascii)
  COMMENT 'Private. The board, ply and result after one of the moves that _probe gave. It stores nothing.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_child VARCHAR(89) CHARSET ascii;

  SELECT board, CASE
    WHEN ends_game THEN CASE verdict WHEN 'draw' THEN 'draw' WHEN 'win' THEN turn ELSE IF(turn = 'x', 'o', 'x') END
    WHEN io_ply + 1 >= ply_limit THEN 'draw' END
  INTO v_child, out_result
  FROM JSON_TABLE(in_moves, '$[*]' COLUMNS (
    cell      INT         PATH '$.cell',
    board     VARCHAR(89) PATH '$.board',
    turn      CHAR(1)     PATH '$.turn',
    verdict   VARCHAR(4)  PATH '$.verdict',
    ends_game INT         PATH '$.ends_game',
    ply_limit INT         PATH '$.ply_limit')) AS m
  WHERE cell = in_cell;
  IF v_child IS NULL THEN
    CALL _refuse_cell(in_variant, io_board, in_moves, in_cell, FALSE);
  END IF;

  SET io_board = v_child, io_ply = io_ply + 1;
END
