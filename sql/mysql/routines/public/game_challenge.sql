CREATE PROCEDURE game_challenge(
  IN  in_rival   TEXT CHARSET utf8mb4,
  IN  in_variant TEXT CHARSET utf8mb4,
  IN  in_side    TEXT CHARSET utf8mb4,
  OUT out_id     BIGINT)
  COMMENT 'For programs. Stores a game that waits for a second player.
           @tttdb_doubt is then NULL, or says that the name of the rival could not be checked.
           in_rival: the account that may join, without its host. NULL is anyone.
           in_variant: such as 3x4, 3x3-misere, vanishing or notakto. NULL is 3x3.
           in_side: your side, x or o. x moves first. NULL is x.
           out_id: receives games.id.
           Example: CALL game_challenge(NULL, ''3x4'', ''o'', @id);'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_variant VARCHAR(16) CHARSET ascii;
  DECLARE v_board VARCHAR(89) CHARSET ascii;
  DECLARE v_side CHAR(1) CHARSET ascii;
  DECLARE v_level VARCHAR(8) CHARSET ascii;
  DECLARE v_player, v_rival VARCHAR(128) CHARSET utf8mb4;
  DECLARE v_doubt TEXT CHARSET utf8mb4;
  DECLARE v_moves JSON;
  DECLARE v_own BOOLEAN;
  DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN CALL _rollback(v_own); RESIGNAL; END;

  IF in_rival IS NOT NULL THEN
    CALL _read_rival(in_rival, v_rival, v_doubt);
  END IF;
  SET @tttdb_doubt = v_doubt;
  CALL _read_options(in_side, NULL, 'human', v_side, v_level);
  CALL _read_position(in_variant, NULL, v_variant, v_board, v_moves);
  CALL _player(v_player);

  CALL _begin(v_own);
  INSERT INTO games (player, rival, variant, side, seed, start, board, ply, started_at, assisted)
  VALUES (v_player, v_rival, v_variant, v_side, 0, v_board, v_board, 0, UTC_TIMESTAMP(), FALSE);
  SET out_id = LAST_INSERT_ID();
  INSERT INTO pairings (game_id, state) VALUES (out_id, 'open');
  CALL _remember_seat(out_id, v_side);
  IF v_own THEN COMMIT AND NO CHAIN NO RELEASE; END IF; -- Whatever completion_type says.
END
