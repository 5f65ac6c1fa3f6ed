CREATE PROCEDURE _choose(
  IN  in_board VARCHAR(89) CHARSET ascii,
  IN  in_moves JSON,
  IN  in_level VARCHAR(8) CHARSET ascii,
  IN  in_seed  BIGINT,
  OUT out_cell INT)
  COMMENT 'Private. The move that the computer makes at a level, among those that _probe gave.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_sight, v_horizon INT;

  SELECT sight INTO v_sight FROM levels WHERE level = in_level;
  -- A win or a loss with no distance, as in Notakto, is seen once there are four moves a ply of sight, or fewer.
  SET v_horizon = (JSON_LENGTH(in_moves) + 3) DIV 4;

  SELECT cell INTO out_cell
  FROM JSON_TABLE(in_moves, '$[*]' COLUMNS (
    cell       INT        PATH '$.cell',
    verdict    VARCHAR(4) PATH '$.verdict',
    plies_left INT        PATH '$.plies_left',
    is_best    INT        PATH '$.is_best',
    kills      INT        PATH '$.kills')) AS m
  ORDER BY
    (v_sight IS NULL AND is_best) DESC,
    -- The fastest win in sight, else anything that looks like a draw, else the slowest loss.
    CASE WHEN verdict = 'draw' OR COALESCE(plies_left, v_horizon) > v_sight THEN 0
         WHEN verdict = 'win' THEN COALESCE(plies_left, 0) - 100
         ELSE 100 - COALESCE(plies_left, 0) END,
    v_sight > 0 AND kills,
    -- As a number, because text is sorted only as far as max_sort_length.
    CAST(CONV(LEFT(SHA2(CONCAT(in_seed, ':', in_board, ':', cell), 256), 15), 16, 10) AS UNSIGNED)
  LIMIT 1;
END
