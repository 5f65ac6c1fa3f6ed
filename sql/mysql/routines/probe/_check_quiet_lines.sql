CREATE PROCEDURE _check_quiet_lines(IN in_variant VARCHAR(16) CHARSET ascii)
  COMMENT 'Private. Refuses a grid that _settle would get wrong: its lines have been edited, or it is wrongly
           marked as quiet. A tie_break, which _check_packed_cells vouches for, counts the lines through its cell.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_agree BOOLEAN;

  SELECT SUM(tie_break << (LENGTH(empty_board) - cell)) = (SELECT SUM(line) FROM grid_lines WHERE variant = in_variant)
  INTO v_agree
  FROM variants JOIN packed_cells USING (variant) WHERE variant = in_variant AND symmetry = 0 AND NOT misere;

  IF v_agree IS NOT TRUE THEN
    CALL _refuse_damage(in_variant);
  END IF;
END
