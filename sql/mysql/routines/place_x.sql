CREATE PROCEDURE place_x(
  IN in_row TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  IN in_col TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin)
  COMMENT 'Marks a cell with x, and the computer replies. With no game under way it starts one.
           Example: CALL place_x(2, 2);'
  NOT DETERMINISTIC MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  CALL _place('x', in_row, in_col);
END
