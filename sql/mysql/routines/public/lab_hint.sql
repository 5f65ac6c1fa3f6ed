CREATE PROCEDURE lab_hint(IN in_number TEXT CHARSET utf8mb4)
  COMMENT 'Gives a hint for an exercise. Each call on one connection gives the next, and then they start again.
           in_number: the exercise. NULL is the first that you have not solved.
           Example: CALL lab_hint(3);'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_number, v_step, v_steps INT;
  DECLARE v_scratch VARCHAR(64) CHARSET utf8mb4;
  DECLARE v_path, v_page TEXT CHARSET utf8mb4;

  CALL _lab_exercise(in_number, v_number);
  CALL _lab_scratch(v_scratch);
  SELECT COUNT(*) INTO v_steps FROM lab_hints WHERE number = v_number;

  -- @tttdb_hints holds the step that each exercise has reached, as in {"3": 1}.
  SET v_path = CONCAT('$."', v_number, '"');
  SET v_step = COALESCE(JSON_EXTRACT(@tttdb_hints, v_path), 0) % v_steps + 1;
  SET @tttdb_hints = JSON_SET(COALESCE(@tttdb_hints, '{}'), v_path, v_step);

  SELECT CONCAT_WS('\n\n',
    CONCAT('Hint ', step, ' of ', v_steps, ' for exercise ', number),
    REPLACE(text, 'scratch_ada', v_scratch),
    IF(step < v_steps, CONCAT('For the next: CALL lab_hint(', number, ');'), NULL))
  INTO v_page FROM lab_hints WHERE number = v_number AND step = v_step;
  CALL _lab_show(v_page);
END
