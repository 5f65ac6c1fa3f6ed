CREATE PROCEDURE _refuse_cell(
  IN in_variant VARCHAR(16) CHARSET ascii,
  IN in_board   VARCHAR(89) CHARSET ascii,
  IN in_moves   JSON,
  IN in_cell    INT,
  IN in_by_row  BOOLEAN)
  COMMENT 'Private. Says why a cell is not among the moves that _probe gave, and what may be played.
           in_by_row names each free cell by its row and column, and not by its number.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_number, v_row, v_col, v_place, v_boards, v_size INT;
  DECLARE v_live, v_free VARCHAR(128) CHARSET ascii;
  DECLARE v_room INT DEFAULT 83; -- For 21 cells by row, which is what a message can hold.
  DECLARE v_callers_limit BIGINT UNSIGNED DEFAULT @@group_concat_max_len;

  SELECT board_number, row_no, col_no, place, boards, height * width
  INTO v_number, v_row, v_col, v_place, v_boards, v_size
  FROM cells JOIN variants USING (variant) WHERE variant = in_variant AND cell = in_cell;

  SET SESSION group_concat_max_len = 1024;
  SELECT GROUP_CONCAT(DISTINCT c.board_number ORDER BY c.board_number SEPARATOR ' '),
         GROUP_CONCAT(CASE WHEN c.board_number <> v_number THEN NULL
                           WHEN in_by_row THEN CONCAT(c.row_no, ',', c.col_no)
                           ELSE (c.cell - 1) % v_size + 1 END ORDER BY c.cell SEPARATOR ' ')
  INTO v_live, v_free
  FROM JSON_TABLE(in_moves, '$[*]' COLUMNS (cell INT PATH '$.cell')) AS m
  JOIN cells AS c ON c.variant = in_variant AND c.cell = m.cell;
  SET SESSION group_concat_max_len = v_callers_limit;

  IF v_free IS NULL THEN
    CALL _refuse(31017, CONCAT('Board ', v_number, ' is dead: it has a line. Live boards: ', v_live, '.'), NULL);
  END IF;
  CALL _refuse(31003, CONCAT('Cell ', v_row, ',', v_col, IF(v_boards > 1, CONCAT(' of board ', v_number), ''),
    IF(MID(in_board, v_place, 1) = '_', ' cannot be played now. Free cells: ',
       CONCAT(' already holds ', MID(in_board, v_place, 1), '. Free cells: ')),
    LEFT(v_free, v_room), IF(LENGTH(v_free) > v_room, ' ...', '.')), NULL);
END
