CREATE PROCEDURE _probe_packed(
  IN  in_variant VARCHAR(16) CHARSET ascii,
  IN  in_board   VARCHAR(89) CHARSET ascii,
  OUT out_moves  JSON)
  COMMENT 'Private. _probe, for a grid that is packed into blocks. A value begins with a score for the side
           that has just moved: 32 draws, 32 + n wins with n - 1 cells still free, and 32 - n loses so.'
  READS SQL DATA SQL SECURITY INVOKER
this: BEGIN
  DECLARE v_free INT DEFAULT LENGTH(in_board) - LENGTH(REPLACE(in_board, '_', ''));
  DECLARE v_turn CHAR(1) CHARSET ascii DEFAULT IF((LENGTH(in_board) - v_free) % 2, 'o', 'x');
  DECLARE v_values JSON;
  DECLARE v_legal BOOLEAN;
  DECLARE v_found, v_own, v_best INT;

  CALL _is_legal(in_variant, in_board, v_legal); -- The blocks hold illegal boards too.
  IF NOT v_legal THEN
    LEAVE this;
  END IF;
  CALL _check_packed_cells(in_variant);
  CALL _packed_values(in_variant, in_board, v_values);
  CALL _check_packed_ranks(in_variant, v_values);

  /*M! SET STATEMENT group_concat_max_len = 1048576 FOR */
  SELECT JSON_ARRAYAGG(JSON_OBJECT(
           'cell', cell, 'board', INSERT(in_board, cell, 1, v_turn), 'turn', v_turn,
           'verdict', CASE SIGN(margin) WHEN 1 THEN 'win' WHEN 0 THEN 'draw' ELSE 'loss' END,
           'plies_left', v_free + 1 - GREATEST(ABS(margin), 1), 'is_best', IF(preference = 1, 1, 0),
           'ends_game', IF(GREATEST(ABS(margin), 1) = v_free, 1, 0), 'kills', 0)),
         COUNT(margin), MAX(margin)
  INTO out_moves, v_found, v_best
  FROM (
    SELECT cell, ASCII(UNHEX(value)) - 32 AS margin,
           ROW_NUMBER() OVER (ORDER BY value DESC, tie_break DESC, cell) AS preference
    FROM JSON_TABLE(v_values, '$[*]' COLUMNS (
      cell INT PATH '$.cell', tie_break INT PATH '$.tie_break', value VARCHAR(8) PATH '$.value')) AS v
    WHERE cell > 0 AND value <> ''
  ) AS m;
  SELECT MAX(ASCII(UNHEX(value))) - 32 INTO v_own
  FROM JSON_TABLE(v_values, '$[*]' COLUMNS (cell INT PATH '$.cell', value VARCHAR(8) PATH '$.value')) AS v
  WHERE cell = 0;

  IF ABS(v_own) = v_free + 1 OR (v_own = 0 AND v_free = 0) THEN -- The game is over.
    SET out_moves = JSON_ARRAY();
  ELSEIF (v_found = v_free AND v_best = -v_own) IS NOT TRUE THEN
    CALL _refuse_damage(in_variant);
  END IF;
END
