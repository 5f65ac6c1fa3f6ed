CREATE PROCEDURE _show_moves(
  IN in_variant VARCHAR(16) CHARSET ascii,
  IN in_moves   JSON)
  COMMENT 'Private. The moves that _probe gave, best first. Notakto has board numbers, and no distances.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_shares_mark BOOLEAN;

  SELECT shares_mark INTO v_shares_mark FROM variants WHERE variant = in_variant;
  IF v_shares_mark THEN
    SELECT m.cell, c.board_number, c.row_no AS `row`, c.col_no AS col, m.verdict, m.is_best
    FROM JSON_TABLE(in_moves, '$[*]' COLUMNS (
      cell    INT        PATH '$.cell',
      verdict VARCHAR(4) PATH '$.verdict',
      is_best INT        PATH '$.is_best')) AS m
    JOIN cells AS c ON c.variant = in_variant AND c.cell = m.cell
    ORDER BY m.is_best DESC, m.verdict = 'loss', m.cell;
  ELSE
    SELECT m.cell, c.row_no AS `row`, c.col_no AS col, m.verdict, m.plies_left, m.is_best
    FROM JSON_TABLE(in_moves, '$[*]' COLUMNS (
      cell       INT        PATH '$.cell',
      verdict    VARCHAR(4) PATH '$.verdict',
      plies_left INT        PATH '$.plies_left',
      is_best    INT        PATH '$.is_best')) AS m
    JOIN cells AS c ON c.variant = in_variant AND c.cell = m.cell
    ORDER BY m.is_best DESC,
             CASE m.verdict WHEN 'win' THEN m.plies_left - 100 WHEN 'loss' THEN 100 - m.plies_left ELSE 0 END,
             m.cell;
  END IF;
END
