CREATE PROCEDURE _read_board(
  IN  in_text     TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  OUT out_variant VARCHAR(16) CHARSET ascii,
  OUT out_board   VARCHAR(89) CHARSET ascii)
  COMMENT 'Private. A board, legal or not, and the variant that its shape suggests. NULL is the current game.
           Only a variant that is stored as a graph can have an order after its cells, as in xx__o____:152.'
  READS SQL DATA SQL SECURITY INVOKER
this: BEGIN
  DECLARE v_text TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin DEFAULT LOWER(TRIM(in_text));
  DECLARE v_has_order BOOLEAN DEFAULT v_text REGEXP '^[^:]*:[0-9]{0,25}\\z';
  DECLARE v_id BIGINT;
  DECLARE v_shares_mark BOOLEAN;

  IF in_text IS NULL THEN
    CALL _current_game(v_id);
    SELECT variant, board INTO out_variant, out_board FROM games WHERE id = v_id;
    LEAVE this;
  END IF;

  SELECT MAX(variant), MAX(shares_mark) INTO out_variant, v_shares_mark
  FROM variants
  WHERE IF(v_has_order, stored_as = 'graph', is_default)
    AND empty_board = REPLACE(REPLACE(IF(v_has_order, SUBSTRING_INDEX(v_text, ':', 1), v_text), 'x', '_'), 'o', '_');

  IF out_variant IS NULL AND LOCATE(':', v_text) THEN
    CALL _refuse(31010,
      'A board with an order is 9 of x, o and _, a colon and cells, as in xx__o____:152; got %s.', in_text);
  ELSEIF out_variant IS NULL THEN
    CALL _refuse(31010,
      'A board is 9, 12, 15, 16, 20 or 25 of x, o and _, or up to nine Notakto boards joined by /; got %s.', in_text);
  ELSEIF v_shares_mark AND LOCATE('o', v_text) THEN
    CALL _refuse(31010, 'In Notakto both sides mark x, so a board has no o; got %s.', in_text);
  END IF;
  SET out_board = TRIM(TRAILING ':' FROM v_text);
END
