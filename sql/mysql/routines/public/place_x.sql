CREATE PROCEDURE place_x(
  IN in_row TEXT CHARSET utf8mb4,
  IN in_col TEXT CHARSET utf8mb4)
  COMMENT 'Marks a cell with x, and the computer replies. With no game under way it starts one.
           in_row, in_col: the cell, counted from 1 at the top left.
           Example: CALL place_x(2, 2);'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  CALL _place('x', in_row, in_col);
END
