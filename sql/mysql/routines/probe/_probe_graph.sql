CREATE PROCEDURE _probe_graph(
  IN  in_variant VARCHAR(16) CHARSET ascii,
  IN  in_board   VARCHAR(89) CHARSET ascii,
  OUT out_moves  JSON)
  COMMENT 'Private. _probe, for a variant that has a row for every move. It needs none of the rules.
           Every move must be there and agree with the best reply to it, and none may be better than the best.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_draw_from_ply, v_last_ply INT;
  DECLARE v_agree BOOLEAN;

  SELECT draw_from_ply, last_ply INTO v_draw_from_ply, v_last_ply FROM variants WHERE variant = in_variant;

  -- MariaDB would cut the array short at group_concat_max_len. Only it reads the next line.
  /*M! SET STATEMENT group_concat_max_len = 1048576 FOR */
  WITH scored AS ( -- A score is for the side that moves: a quick win is high, a draw is 0, and a quick loss is low.
    SELECT parent, cell, board, turn, verdict, plies_left, is_best, ends_game, choices,
           CASE verdict WHEN 'draw' THEN 0 WHEN 'win' THEN 1000 - plies_left ELSE plies_left - 1000 END AS score
    FROM graph_moves WHERE variant = in_variant
  )
  SELECT JSON_ARRAYAGG(JSON_OBJECT(
           'cell', m.cell, 'board', m.board, 'turn', m.turn, 'verdict', m.verdict, 'plies_left', m.plies_left,
           'is_best', IF(m.is_best, 1, 0), 'ends_game', IF(m.ends_game, 1, 0), 'kills', 0,
           'ply_limit', IF(m.verdict = 'draw', v_draw_from_ply, v_last_ply))),
         COUNT(*) = MAX(m.choices) AND SUM(m.is_best) = 1 AND MAX(IF(m.is_best, m.score, NULL)) = MAX(m.score)
           AND MIN(IF(m.ends_game, reply.cell IS NULL AND ABS(m.score) IN (0, 999),
                      reply.turn <> m.turn AND m.score = SIGN(reply.score) - reply.score) IS TRUE)
  INTO out_moves, v_agree
  FROM scored AS m LEFT JOIN scored AS reply ON reply.parent = m.board AND reply.is_best
  WHERE m.parent = in_board
  GROUP BY m.parent; -- There is only one. Without this, MariaDB refuses the query the second time that it runs.

  IF out_moves IS NULL THEN
    -- The moves that lead here must end the game. With none the board is not legal, or else the table is emptied.
    SELECT IF(MIN(ends_game), JSON_ARRAY(), NULL), MIN(ends_game) INTO out_moves, v_agree
    FROM graph_moves FORCE INDEX (graph_moves_by_board) WHERE variant = in_variant AND board = in_board;
    IF v_agree IS NULL THEN
      SELECT COUNT(*) > 0 INTO v_agree FROM variants JOIN graph_moves USING (variant)
      WHERE variant = in_variant AND parent = empty_board;
    END IF;
  END IF;

  IF v_agree IS NOT TRUE THEN
    CALL _refuse_damage(in_variant);
  END IF;
END
