CREATE PROCEDURE _probe_rows(
  IN  in_variant VARCHAR(16) CHARSET ascii,
  IN  in_board   VARCHAR(89) CHARSET ascii,
  OUT out_moves  JSON)
  COMMENT 'Private. _probe, for a grid that has a row for every legal board. The row of the board must agree
           with the rows of its moves.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_free INT DEFAULT LENGTH(in_board) - LENGTH(REPLACE(in_board, '_', ''));
  DECLARE v_turn CHAR(1) CHARSET ascii;
  DECLARE v_plies_left, v_score INT;
  DECLARE v_over, v_agree, v_legal BOOLEAN;

  -- A score is for the side to move: a quick win is high, a draw is 0, and a quick loss is low.
  SELECT turn, turn IS NULL, plies_left,
         CASE outcome WHEN 'draw' THEN 0 WHEN turn THEN 1 ELSE -1 END * (100 - plies_left)
  INTO v_turn, v_over, v_plies_left, v_score
  FROM positions WHERE variant = in_variant AND board = in_board;

  IF NOT v_over THEN
    -- MariaDB would cut the array short at group_concat_max_len. Only it reads the next line.
    /*M! SET STATEMENT group_concat_max_len = 1048576 FOR */
    SELECT JSON_ARRAYAGG(JSON_OBJECT(
             'cell', cell, 'board', board, 'turn', v_turn, 'verdict', verdict, 'plies_left', plies_left,
             'is_best', IF(is_best, 1, 0), 'ends_game', IF(plies_left = 1, 1, 0), 'kills', 0)),
           COUNT(*) = v_free AND MAX(score) = v_score AND MAX(IF(is_best, score, NULL)) = v_score
    INTO out_moves, v_agree
    FROM (SELECT cell, board, verdict, plies_left, is_best,
                 CASE verdict WHEN 'draw' THEN 0 WHEN 'win' THEN 1 ELSE -1 END * (100 - plies_left) AS score
          FROM moves WHERE variant = in_variant AND parent = in_board) AS m;
  ELSEIF v_over THEN
    SET out_moves = JSON_ARRAY(), v_agree = v_plies_left = 0;
  ELSE -- There is no row, which is right only for a board that is not legal.
    CALL _is_legal(in_variant, in_board, v_legal);
    SET v_agree = NOT v_legal;
  END IF;

  IF v_agree IS NOT TRUE THEN
    CALL _refuse_damage(in_variant);
  END IF;
END
