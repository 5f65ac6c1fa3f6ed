CREATE PROCEDURE puzzle_record(
  IN in_token   TEXT CHARSET utf8mb4,
  IN in_kind    TEXT CHARSET utf8mb4,
  IN in_variant TEXT CHARSET utf8mb4,
  IN in_board   TEXT CHARSET utf8mb4,
  IN in_plies   TEXT CHARSET utf8mb4,
  IN in_solved  TEXT CHARSET utf8mb4)
  COMMENT 'For programs. Stores an attempt at a puzzle, for the account that calls.
           in_token: up to 32 letters, digits and hyphens. A second call with the same one changes nothing.
           in_kind: ladder, picked, daily or mistake.
           in_variant: such as 3x4. It need not be built.
           in_board: the board that was set.
           in_plies: the plies left on it, or 0 for a draw that has no end.
           in_solved: TRUE or FALSE.
           Example: CALL puzzle_record(''first'', ''picked'', ''3x3'', ''xx_oo____'', 1, TRUE);'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_variant, v_shape VARCHAR(16) CHARSET ascii;
  DECLARE v_board VARCHAR(89) CHARSET ascii;
  DECLARE v_player VARCHAR(128) CHARSET utf8mb4;
  DECLARE v_fewest_plies, v_most_plies, v_plies INT;
  DECLARE v_solved BOOLEAN;

  IF COALESCE(in_token, '') COLLATE utf8mb4_bin NOT REGEXP '^[0-9A-Za-z-]{1,32}\\z' THEN
    CALL _refuse(31025, 'A token is 1 to 32 letters, digits and hyphens; got %s.', in_token);
  ELSEIF COALESCE(in_kind, '') COLLATE utf8mb4_bin NOT REGEXP '^(ladder|picked|daily|mistake)\\z' THEN
    CALL _refuse(31025, 'Unknown kind of puzzle %s. Use ladder, picked, daily or mistake.', in_kind);
  END IF;
  CALL _read_variant(in_variant, v_variant);
  CALL _read_board(COALESCE(in_board, ''), v_shape, v_board);
  CALL _check_board(v_variant, v_board, in_board);
  SELECT IF(last_ply IS NULL, 1, 0), COALESCE(last_ply, LENGTH(empty_board)) INTO v_fewest_plies, v_most_plies
  FROM variants WHERE variant = v_variant;
  CALL _read_number('Plies', in_plies, v_fewest_plies, v_most_plies, v_plies);
  CALL _read_number('Solved', in_solved, 0, 1, v_solved);
  CALL _player(v_player);

  INSERT INTO puzzle_attempts (player, token, kind, variant, board, plies, solved, tried_at)
  VALUES (v_player, in_token, in_kind, v_variant, v_board, v_plies, v_solved, UTC_TIMESTAMP())
  ON DUPLICATE KEY UPDATE id = id;
END
