CREATE PROCEDURE _check_board(
  IN in_variant VARCHAR(16) CHARSET ascii,
  IN in_board   VARCHAR(89) CHARSET ascii,
  IN in_text    TEXT CHARSET utf8mb4)
  COMMENT 'Private. Refuses a board that is not written as those of a variant are. in_text is what was typed.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_cells VARCHAR(89) CHARSET ascii DEFAULT SUBSTRING_INDEX(in_board, ':', 1);
  DECLARE v_example VARCHAR(89) CHARSET ascii;
  DECLARE v_length INT;
  DECLARE v_is_graph BOOLEAN;

  SELECT LENGTH(empty_board), stored_as = 'graph' INTO v_length, v_is_graph FROM variants WHERE variant = in_variant;
  IF LENGTH(IF(v_is_graph, v_cells, in_board)) <> v_length THEN
    CALL _refuse(31010, CONCAT('A ', in_variant, ' board has ', v_length, ' cells; got %s.'), in_text);
  END IF;

  IF v_is_graph THEN
    -- The stored boards that have these cells and an order. A semicolon is the character after the colon.
    SELECT IF(MAX(board = in_board), NULL, MIN(board)) INTO v_example
    FROM graph_moves FORCE INDEX (graph_moves_by_board)
    WHERE variant = in_variant AND board > CONCAT(v_cells, ':') AND board < CONCAT(v_cells, ';');
  END IF;
  IF v_example IS NOT NULL THEN
    CALL _refuse(31010, CONCAT('A ', in_variant, ' board ends with its marked cells, oldest first, as in ',
      v_example, '; got %s.'), in_text);
  END IF;
END
