CREATE PROCEDURE _refuse_cell(
  IN in_variant VARCHAR(16) CHARSET ascii COLLATE ascii_bin,
  IN in_board   VARCHAR(89) CHARSET ascii COLLATE ascii_bin,
  IN in_cell    INT)
  COMMENT 'Private. Says that a cell is taken, and which are free on its board.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_message VARCHAR(128) CHARSET ascii COLLATE ascii_bin;

  SELECT CONCAT('Cell ', c.row_no, ',', c.col_no, IF(v.boards > 1, CONCAT(' of board ', c.board_number), ''),
                ' already holds ', SUBSTRING(in_board, c.place, 1), '. Free cells: ',
                GROUP_CONCAT((f.row_no - 1) * v.width + f.col_no ORDER BY f.cell SEPARATOR ' '), '.')
  INTO v_message
  FROM cells AS c
  JOIN variants AS v ON v.variant = c.variant
  JOIN cells AS f ON f.variant = c.variant AND f.board_number = c.board_number
  WHERE c.variant = in_variant AND c.cell = in_cell AND SUBSTRING(in_board, f.place, 1) = '_'
  GROUP BY c.row_no, c.col_no, c.place, c.board_number, v.boards;

  CALL _refuse(31003, v_message, NULL);
END
