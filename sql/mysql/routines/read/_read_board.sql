CREATE PROCEDURE _read_board(
  IN  in_text     TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin,
  OUT out_variant VARCHAR(16) CHARSET ascii,
  OUT out_board   VARCHAR(89) CHARSET ascii)
  COMMENT 'Private. A board, legal or not, and the variant that its shape suggests. NULL is the current game.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_id BIGINT;
  DECLARE v_shares_mark BOOLEAN;

  IF in_text IS NULL THEN
    CALL _current_game(v_id);
    SELECT variant, board INTO out_variant, out_board FROM games WHERE id = v_id;
  ELSE
    SELECT MAX(variant), MAX(shares_mark) INTO out_variant, v_shares_mark
    FROM variants
    WHERE is_default AND empty_board = REPLACE(REPLACE(LOWER(TRIM(in_text)), 'x', '_'), 'o', '_');

    IF out_variant IS NULL THEN
      CALL _refuse(31010,
        'A board is 9, 12, 15, 16, 20 or 25 of x, o and _, or up to nine Notakto boards joined by /; got %s.', in_text);
    ELSEIF v_shares_mark AND LOCATE('o', LOWER(in_text)) THEN
      CALL _refuse(31010, 'In Notakto both sides mark x, so a board has no o; got %s.', in_text);
    END IF;
    SET out_board = LOWER(TRIM(in_text));
  END IF;
END
