CREATE PROCEDURE place_o(
  IN in_row TEXT CHARSET utf8mb4,
  IN in_col TEXT CHARSET utf8mb4)
  COMMENT 'Marks a cell with o. With no game under way it starts one, which the computer opens.
           in_row, in_col: the cell, counted from 1 at the top left.
           Example: CALL place_o(2, 2);'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  CALL _place('o', in_row, in_col);
END
