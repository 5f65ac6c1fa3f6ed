CREATE PROCEDURE _check_packed_ranks(IN in_variant VARCHAR(16) CHARSET ascii, IN in_values JSON)
  COMMENT 'Private. Refuses values that _packed_values found by an edited row of packed_ranks. The place of a set
           is the sum of "n choose k" over its members, where the k-th lowest member is bit n.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  -- Pascal's triangle, from n = 1 and k = 1, as far as the longest tail needs it.
  DECLARE v_triangle JSON DEFAULT '[
    [1], [2, 1], [3, 3, 1], [4, 6, 4, 1], [5, 10, 10, 5, 1], [6, 15, 20, 15, 6, 1], [7, 21, 35, 35, 21, 7, 1],
    [8, 28, 56, 70, 56, 28, 8, 1], [9, 36, 84, 126, 126, 84, 36, 9, 1],
    [10, 45, 120, 210, 252, 210, 120, 45, 10, 1], [11, 55, 165, 330, 462, 462, 330, 165, 55, 11, 1],
    [12, 66, 220, 495, 792, 924, 792, 495, 220, 66, 12, 1]]';
  DECLARE v_wrong INT;

  SELECT COUNT(*) INTO v_wrong
  FROM (
    SELECT members
    FROM (
      SELECT DISTINCT members, place
      FROM JSON_TABLE(in_values, '$[*].ranks[*]' COLUMNS (members INT PATH '$[0]', place INT PATH '$[1]')) AS r
    ) AS used
    CROSS JOIN JSON_TABLE(v_triangle, '$[*]' COLUMNS (
      n FOR ORDINALITY, NESTED PATH '$[*]' COLUMNS (k FOR ORDINALITY, ways INT PATH '$'))) AS triangle
    GROUP BY members, place
    HAVING place <> SUM(IF((members >> n) & 1 AND BIT_COUNT(members & ((2 << n) - 1)) = k, ways, 0))
  ) AS wrong;

  IF v_wrong > 0 THEN
    CALL _refuse_damage(in_variant);
  END IF;
END
