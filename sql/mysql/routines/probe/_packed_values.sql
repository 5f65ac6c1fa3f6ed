CREATE PROCEDURE _packed_values(
  IN  in_variant VARCHAR(16) CHARSET ascii,
  IN  in_board   VARCHAR(89) CHARSET ascii,
  IN  in_quiet   BOOLEAN,
  IN  in_plays   JSON,
  OUT out_values JSON)
  COMMENT 'Private. Reads from the blocks the board at the end of each play that has no margin yet (see _settle).
           It gives the value in hexadecimal, and the ranks that led to it. A value whose block is missing or
           damaged is left out. docs/packed.md explains the format.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_free INT DEFAULT LENGTH(in_board) - LENGTH(REPLACE(in_board, '_', ''));
  -- As digits: x is 1 and o is 2. The waiter is the side that has just moved.
  DECLARE v_mover INT DEFAULT 1 + (LENGTH(in_board) - v_free) % 2;
  DECLARE v_waiter INT DEFAULT 3 - v_mover;
  DECLARE v_tail_cells, v_tails, v_bytes INT;

  SELECT tail_cells, POW(3, tail_cells), value_bytes INTO v_tail_cells, v_tails, v_bytes
  FROM packed_builds WHERE variant = in_variant;

  /*M! SET STATEMENT group_concat_max_len = 1048576 FOR */
  WITH images AS ( -- The code of each turn and mirror image of the board.
    SELECT symmetry, CAST(SUM(weight * (LOCATE(MID(in_board, cell, 1), '_xo') - 1)) AS SIGNED) AS code
    FROM packed_cells WHERE variant = in_variant GROUP BY symmetry
  ), boards AS ( -- Those images, at the end of each play.
    SELECT play.cell, play.tie_break, COUNT(ply) AS plies,
           code + CAST(COALESCE(SUM(weight * IF(ply % 2, v_mover, v_waiter)), 0) AS SIGNED) AS code
    FROM JSON_TABLE(in_plays, '$[*]' COLUMNS (
      cell INT PATH '$.cell', tie_break INT PATH '$.tie_break', margin INT PATH '$.margin',
      NESTED PATH '$.path[*]' COLUMNS (ply FOR ORDINALITY, marked INT PATH '$'))) AS play
    CROSS JOIN images
    LEFT JOIN packed_cells AS c ON c.variant = in_variant AND c.symmetry = images.symmetry AND c.cell = marked
    WHERE margin IS NULL
    GROUP BY play.cell, play.tie_break, images.symmetry, images.code
  ), kept AS ( -- Only the least image is stored.
    SELECT cell, tie_break, plies, MIN(code) AS code, v_free - plies AS free,
           IF(plies % 2, v_mover, v_waiter) AS waiter, IF(plies % 2, v_waiter, v_mover) AS mover
    FROM boards GROUP BY cell, tie_break, plies
  ), halves AS (
    SELECT kept.*, CONV(code DIV v_tails, 10, 3) AS head, CONV(code MOD v_tails, 10, 3) AS tail FROM kept
  ), places AS ( -- The head gives the block, and the tail gives two sets of cells.
    SELECT cell, tie_break, plies,
      ((free * 100 + LENGTH(head) - LENGTH(REPLACE(head, waiter, '')))
             * 100 + LENGTH(head) - LENGTH(REPLACE(head, mover, ''))) * 1000000 + code DIV v_tails AS block,
      CAST(CONV(REPLACE(REPLACE(tail, mover, '0'), waiter, '1'), 2, 10) AS SIGNED) AS waiters,
      CAST(CONV(CONCAT('0', REPLACE(REPLACE(tail, waiter, ''), mover, '1')), 2, 10) AS SIGNED) AS movers
    FROM halves
  )
  SELECT JSON_ARRAYAGG(JSON_OBJECT('cell', cell, 'tie_break', tie_break, 'plies', plies, 'value',
           HEX(MID(UNCOMPRESS(data), (w.place * (highest.place + 1) + m.place) * v_bytes + 1, v_bytes)),
           'ranks', JSON_ARRAY(JSON_ARRAY(w.members, w.place), JSON_ARRAY(m.members, m.place),
                               JSON_ARRAY(highest.members, highest.place))))
  INTO out_values
  FROM places AS p
  STRAIGHT_JOIN packed_ranks AS w ON w.members = waiters
  STRAIGHT_JOIN packed_ranks AS m ON m.members = movers
  STRAIGHT_JOIN packed_ranks AS highest -- Of the sets that the mover could have, which tells how many there are.
    ON highest.members = ((1 << BIT_COUNT(movers)) - 1) << (v_tail_cells - BIT_COUNT(waiters) - BIT_COUNT(movers))
  STRAIGHT_JOIN packed_blocks AS b ON b.variant = in_variant AND b.block = p.block
  WHERE (in_quiet AND checksum = CRC32(CONCAT(b.variant, b.block, data, 'quiet')))
     OR checksum = CRC32(CONCAT(b.variant, b.block, data))
  GROUP BY b.variant; -- There is only one. Without this, MariaDB refuses the query the second time that it runs.
END
