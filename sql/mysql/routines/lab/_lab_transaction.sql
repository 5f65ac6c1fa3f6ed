CREATE PROCEDURE _lab_transaction(
  IN  in_number   INT,
  OUT out_mistake VARCHAR(32) CHARSET utf8mb4,
  OUT out_message TEXT CHARSET utf8mb4)
  COMMENT 'Private. Marks the caller''s table `seen`, and the game that it names. A ROLLBACK leaves no trace,
           so the table is the witness: it holds the board on which cell 2 had been played.'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY INVOKER
marking: BEGIN
  DECLARE v_rows JSON;
  DECLARE v_player VARCHAR(128) CHARSET utf8mb4;
  DECLARE v_id, v_first_cell, v_undone BIGINT;
  DECLARE v_inside TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin;

  CALL _lab_left('seen', 'game, inside', v_rows, out_mistake, out_message);
  IF out_mistake IS NOT NULL THEN LEAVE marking; END IF;

  CALL _player(v_player);
  SET v_inside = JSON_UNQUOTE(JSON_EXTRACT(v_rows, '$[0][1]'));
  SELECT MIN(g.id), MIN(m.cell) INTO v_id, v_first_cell
  FROM games AS g LEFT JOIN game_moves AS m ON m.game_id = g.id AND m.ply = 1
  WHERE g.player = v_player AND g.variant = '3x3' AND g.id = JSON_UNQUOTE(JSON_EXTRACT(v_rows, '$[0][0]'));
  -- As a subquery of IF, this would lock what it reads.
  SELECT COUNT(*) INTO v_undone FROM undone_moves WHERE game_id = v_id AND cell = 2;

  IF JSON_LENGTH(v_rows) <> 1 THEN
    SET out_mistake = 'wrong rows',
      out_message = CONCAT('The table seen should have one row, and has ', JSON_LENGTH(v_rows), '.');
  ELSEIF v_id IS NULL THEN
    SET out_mistake = 'no game', out_message =
      'seen.game is not the id of a 3x3 game of yours. Call game_start before START TRANSACTION.';
  ELSEIF v_inside NOT REGEXP '^[_o]x[_o]{7}$' THEN
    SET out_mistake = 'wrong moment', out_message = CONCAT('seen.inside is ', LEFT(v_inside, 20),
      '. It should be the board with x on cell 2: read it after that move, and before the ROLLBACK.');
  ELSEIF v_first_cell = 2 THEN
    SET out_mistake = 'not rolled back', out_message = CONCAT('Cell 2 is still played. A move is kept unless ',
      'START TRANSACTION comes first, and any CREATE or DROP commits it too.');
  ELSEIF v_undone THEN
    SET out_mistake = 'not rolled back', out_message =
      'You undid cell 2, and an undo is recorded. A ROLLBACK leaves no trace.';
  ELSEIF NOT v_first_cell <=> 5 THEN
    SET out_mistake = 'not committed', out_message =
      'Cell 2 is gone, as it should be, but the game does not begin with cell 5. Play that, and COMMIT.';
  END IF;
  IF out_mistake <> 'not committed' THEN
    SET out_message = CONCAT(out_message, '\nTo begin again, drop your table seen, and start a new game.');
  END IF;
END
