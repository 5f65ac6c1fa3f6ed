CREATE PROCEDURE _settle(
  IN  in_variant VARCHAR(16) CHARSET ascii,
  IN  in_board   VARCHAR(89) CHARSET ascii,
  OUT out_plays  JSON)
  COMMENT 'Private. Follows a legal board (as cell 0), and each of its moves, through the replies that are forced.
           Where the rules tell the result, a play has its margin, as _probe_packed defines it. Otherwise its
           path, the cells that were marked in turn, leads to a quiet board, which the blocks hold.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  -- Sets of cells are the bits of a number. The waiter is the side that has just moved.
  DECLARE v_size INT DEFAULT LENGTH(in_board);
  DECLARE v_x INT DEFAULT CONV(REPLACE(REPLACE(REPLACE(in_board, '_', '0'), 'o', '0'), 'x', '1'), 2, 10);
  DECLARE v_o INT DEFAULT CONV(REPLACE(REPLACE(REPLACE(in_board, '_', '0'), 'x', '0'), 'o', '1'), 2, 10);
  DECLARE v_free INT DEFAULT v_size - BIT_COUNT(v_x | v_o);
  DECLARE v_mover INT DEFAULT IF(BIT_COUNT(v_x) = BIT_COUNT(v_o), v_x, v_o);
  DECLARE v_waiter INT DEFAULT (v_x | v_o) - v_mover;
  DECLARE v_wins, v_threats INT; -- The cells that complete a line: for the mover, and for the waiter.
  DECLARE v_lost BOOLEAN;

  SELECT MAX(line & v_waiter = line),
         BIT_OR(IF(BIT_COUNT(line & ~v_mover) = 1, line & ~(v_x | v_o), 0)),
         BIT_OR(IF(BIT_COUNT(line & ~v_waiter) = 1, line & ~(v_x | v_o), 0))
  INTO v_lost, v_wins, v_threats
  FROM grid_lines WHERE variant = in_variant;

  /*M! SET STATEMENT group_concat_max_len = 1048576 FOR */
  WITH RECURSIVE starts AS ( -- to_mark is the move, or else the cells that the side to move must block.
    SELECT 0 AS cell, 0 AS tie_break, v_threats AS to_mark,
           CASE WHEN v_lost THEN -(v_free + 1) WHEN v_wins THEN v_free END AS margin
    UNION ALL
    SELECT cell, tie_break, 1 << (v_size - cell),
           CASE WHEN v_wins & (1 << (v_size - cell)) THEN v_free
                WHEN v_threats & ~(1 << (v_size - cell)) THEN -(v_free - 1) END
    FROM packed_cells WHERE variant = in_variant AND symmetry = 0 AND MID(in_board, cell, 1) = '_'
  ), plays AS (
    SELECT cell, tie_break, margin, 0 AS plies, CAST(NULL AS CHAR(80)) AS path,
           CAST(v_mover AS SIGNED) AS mover, CAST(v_waiter AS SIGNED) AS waiter, CAST(to_mark AS SIGNED) AS to_mark
    FROM starts
    UNION ALL
    -- Each of these moves leaves the other side no cell that wins, so only its own new threats matter.
    SELECT cell, tie_break, margin, plies + 1, CONCAT_WS(',', path, v_size - BIT_COUNT(to_mark - 1)),
           waiter, mover | to_mark,
           (SELECT BIT_OR(line & ~(mover | to_mark)) FROM grid_lines
            WHERE variant = in_variant AND line & waiter = 0 AND BIT_COUNT(line & ~(mover | to_mark)) = 1)
    FROM plays WHERE margin IS NULL AND BIT_COUNT(to_mark) = 1
  )
  SELECT JSON_ARRAYAGG(JSON_OBJECT(
           'cell', cell, 'tie_break', tie_break, 'path', JSON_EXTRACT(CONCAT_WS('', '[', path, ']'), '$'),
           'margin', CASE WHEN margin IS NOT NULL THEN margin
                          WHEN plies = v_free THEN 0
                          -- Two threats cannot both be blocked, so the side that made them wins in two plies.
                          WHEN to_mark THEN IF(plies % 2, 1, -1) * (v_free - plies - 1) END))
  INTO out_plays
  FROM plays WHERE margin IS NOT NULL OR BIT_COUNT(to_mark) <> 1;
END
