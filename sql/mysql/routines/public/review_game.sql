CREATE PROCEDURE review_game(IN in_id TEXT CHARSET utf8mb4)
  COMMENT 'Lists the moves of any game, each with its verdict and the win or draw that it threw away.
           in_id: the game, as in games.id. NULL is the current one.
           Example: CALL review_game(NULL);'
  READS SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_variant VARCHAR(16) CHARSET ascii;
  DECLARE v_board VARCHAR(89) CHARSET ascii;
  DECLARE v_id BIGINT;
  DECLARE v_steps JSON;

  IF in_id IS NULL THEN
    CALL _current_game(v_id);
  ELSE
    CALL _read_number('Game id', in_id, 1, 999999999999999999, v_id);
  END IF;
  SELECT variant, start INTO v_variant, v_board FROM games WHERE id = v_id;
  IF v_variant IS NULL THEN
    CALL _refuse(31011, CONCAT('There is no game ', v_id, '. The games table lists them.'), NULL);
  END IF;
  CALL _replay(v_id, v_variant, v_board, v_steps);

  SELECT s.ply, s.side, s.cell, c.row_no AS `row`, c.col_no AS col, s.board, s.verdict,
         NULLIF(s.best, s.verdict) AS threw_away
  FROM JSON_TABLE(v_steps, '$[*]' COLUMNS (
    ply     INT         PATH '$.ply',
    side    VARCHAR(1)  PATH '$.side',
    cell    INT         PATH '$.cell',
    board   VARCHAR(89) PATH '$.board',
    verdict VARCHAR(4)  PATH '$.verdict',
    best    VARCHAR(4)  PATH '$.best')) AS s
  JOIN cells AS c ON c.variant = v_variant AND c.cell = s.cell
  ORDER BY s.ply;
END
