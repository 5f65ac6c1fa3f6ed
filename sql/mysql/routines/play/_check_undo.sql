CREATE PROCEDURE _check_undo(IN in_id BIGINT)
  COMMENT 'Private. Refuses to undo in a game across the server, or in one that was resigned.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_across, v_resigned BOOLEAN;

  SELECT COUNT(*) INTO v_across FROM pairings WHERE game_id = in_id;
  IF v_across THEN
    CALL _refuse(31015, 'Nobody can undo in a game across the server.', NULL);
  END IF;
  SELECT COUNT(*) INTO v_resigned FROM resignations WHERE game_id = in_id;
  IF v_resigned THEN
    CALL _refuse(31015, CONCAT('Game ', in_id, ' was resigned, which cannot be undone.'), NULL);
  END IF;
END
