CREATE PROCEDURE _replay(
  IN  in_id      BIGINT,
  IN  in_variant VARCHAR(16) CHARSET ascii,
  IN  in_start   VARCHAR(89) CHARSET ascii,
  OUT out_steps  JSON)
  COMMENT 'Private. The moves of a game, as a JSON array. Each has ply, side, cell, the board that it made,
           its verdict, and best, the verdict that was to be had.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_board VARCHAR(89) CHARSET ascii DEFAULT in_start;
  DECLARE v_side CHAR(1) CHARSET ascii;
  DECLARE v_verdict, v_best VARCHAR(4) CHARSET ascii;
  DECLARE v_ply, v_cell INT;
  DECLARE v_moves JSON;
  DECLARE v_played CURSOR FOR SELECT ply, cell FROM game_moves WHERE game_id = in_id ORDER BY ply;

  SET out_steps = JSON_ARRAY();
  OPEN v_played;
  replaying: LOOP
    BEGIN
      DECLARE CONTINUE HANDLER FOR NOT FOUND SET v_ply = NULL;
      FETCH v_played INTO v_ply, v_cell;
    END;
    IF v_ply IS NULL THEN
      LEAVE replaying;
    END IF;

    CALL _probe(in_variant, v_board, v_moves);
    CALL _follow(in_variant, v_moves, v_cell, v_board);
    SELECT MAX(turn), MAX(IF(cell = v_cell, verdict, NULL)), MAX(IF(is_best, verdict, NULL))
    INTO v_side, v_verdict, v_best
    FROM JSON_TABLE(v_moves, '$[*]' COLUMNS (
      cell    INT        PATH '$.cell',
      turn    CHAR(1)    PATH '$.turn',
      verdict VARCHAR(4) PATH '$.verdict',
      is_best INT        PATH '$.is_best')) AS m;
    SET out_steps = JSON_ARRAY_APPEND(out_steps, '$', JSON_OBJECT(
      'ply', v_ply, 'side', v_side, 'cell', v_cell, 'board', v_board, 'verdict', v_verdict, 'best', v_best));
  END LOOP;
END
