CREATE PROCEDURE _probe_packed(
  IN  in_variant VARCHAR(16) CHARSET ascii,
  IN  in_board   VARCHAR(89) CHARSET ascii,
  OUT out_moves  JSON)
  COMMENT 'Private. _probe, for a grid that is packed into blocks. A margin is for the side to move: 0 draws,
           n wins with n - 1 cells still free, and -n loses so. A stored value begins with 32 plus the margin
           of the side that has just moved, and any further bytes tell equal moves apart.'
  READS SQL DATA SQL SECURITY INVOKER
this: BEGIN
  DECLARE v_free INT DEFAULT LENGTH(in_board) - LENGTH(REPLACE(in_board, '_', ''));
  DECLARE v_turn CHAR(1) CHARSET ascii DEFAULT IF((LENGTH(in_board) - v_free) % 2, 'o', 'x');
  DECLARE v_plays, v_values JSON;
  DECLARE v_legal, v_quiet BOOLEAN;
  DECLARE v_found, v_own, v_best INT;

  CALL _is_legal(in_variant, in_board, v_legal); -- The blocks hold illegal boards too.
  IF NOT v_legal THEN
    LEAVE this;
  END IF;
  CALL _check_packed_cells(in_variant);

  SELECT quiet INTO v_quiet FROM packed_builds WHERE variant = in_variant;
  IF NOT v_quiet THEN -- The blocks hold the board itself, which is cell 0, and the board after each move.
    /*M! SET STATEMENT group_concat_max_len = 1048576 FOR */
    SELECT JSON_MERGE_PRESERVE('[{"cell": 0}]', COALESCE(
             JSON_ARRAYAGG(JSON_OBJECT('cell', cell, 'tie_break', tie_break, 'path', JSON_ARRAY(cell))), JSON_ARRAY()))
    INTO v_plays
    FROM packed_cells WHERE variant = in_variant AND symmetry = 0 AND MID(in_board, cell, 1) = '_';
    CALL _packed_values(in_variant, in_board, FALSE, v_plays, v_values);
    SELECT quiet INTO v_quiet FROM packed_builds WHERE variant = in_variant; -- A rebuild may have just set it.
  END IF;
  IF v_quiet THEN -- They hold only the boards that the rules do not settle.
    CALL _check_quiet_lines(in_variant);
    CALL _settle(in_variant, in_board, v_plays);
    CALL _packed_values(in_variant, in_board, TRUE, v_plays, v_values);
  END IF;
  CALL _check_packed_ranks(in_variant, v_values);
  SET v_plays = JSON_MERGE_PRESERVE(v_plays, COALESCE(v_values, JSON_ARRAY()));

  -- A play has its margin from the rules, or else from the value that was read.
  SELECT MAX(COALESCE(settled, IF(plies % 2, 1, -1) * (ASCII(UNHEX(value)) - 32))) INTO v_own
  FROM JSON_TABLE(v_plays, '$[*]' COLUMNS (
    cell INT PATH '$.cell', settled INT PATH '$.margin', plies INT PATH '$.plies', value VARCHAR(8) PATH '$.value')) AS p
  WHERE cell = 0 AND (settled IS NOT NULL OR value <> '');

  /*M! SET STATEMENT group_concat_max_len = 1048576 FOR */
  SELECT JSON_ARRAYAGG(JSON_OBJECT(
           'cell', cell, 'board', INSERT(in_board, cell, 1, v_turn), 'turn', v_turn,
           'verdict', CASE SIGN(margin) WHEN 1 THEN 'win' WHEN 0 THEN 'draw' ELSE 'loss' END,
           'plies_left', v_free + 1 - GREATEST(ABS(margin), 1), 'is_best', IF(preference = 1, 1, 0),
           'ends_game', IF(GREATEST(ABS(margin), 1) = v_free, 1, 0), 'kills', 0)),
         COUNT(margin), MAX(margin)
  INTO out_moves, v_found, v_best
  FROM (
    SELECT cell, margin, ROW_NUMBER() OVER (ORDER BY margin DESC, chance DESC, tie_break DESC, cell) AS preference
    FROM (
      SELECT cell, tie_break, COALESCE(MID(value, 3), '') AS chance,
             COALESCE(settled, IF(plies % 2, 1, -1) * (ASCII(UNHEX(value)) - 32)) AS margin
      FROM JSON_TABLE(v_plays, '$[*]' COLUMNS (
        cell INT PATH '$.cell', tie_break INT PATH '$.tie_break', settled INT PATH '$.margin',
        plies INT PATH '$.plies', value VARCHAR(8) PATH '$.value')) AS p
      WHERE cell > 0 AND (settled IS NOT NULL OR value <> '')
    ) AS scored
  ) AS m;

  IF ABS(v_own) = v_free + 1 OR (v_own = 0 AND v_free = 0) THEN -- The game is over.
    SET out_moves = JSON_ARRAY();
  ELSEIF (v_found = v_free AND v_best = v_own) IS NOT TRUE THEN
    CALL _refuse_damage(in_variant);
  END IF;
END
