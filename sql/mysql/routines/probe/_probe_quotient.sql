CREATE PROCEDURE _probe_quotient(
  IN  in_variant VARCHAR(16) CHARSET ascii,
  IN  in_board   VARCHAR(89) CHARSET ascii,
  OUT out_moves  JSON)
  COMMENT 'Private. _probe, for Notakto. A move wins if the value of the board that it makes, times the
           values of the other boards, is one on which the side to move loses.'
  READS SQL DATA SQL SECURITY INVOKER
this: BEGIN
  DECLARE v_turn CHAR(1) CHARSET ascii
    DEFAULT IF((LENGTH(in_board) - LENGTH(REPLACE(in_board, 'x', ''))) % 2, 'o', 'x');
  DECLARE v_live JSON;
  DECLARE v_moves, v_wins INT;
  DECLARE v_agree BOOLEAN;

  IF LOCATE('o', in_board) THEN
    LEAVE this;
  END IF;
  CALL _live_boards(in_board, v_live);

  -- MariaDB would cut the array short at group_concat_max_len. Only it reads the next line.
  /*M! SET STATEMENT group_concat_max_len = 1048576 FOR */
  SELECT COALESCE(JSON_ARRAYAGG(JSON_OBJECT(
           'cell', cell, 'board', INSERT(in_board, place, 1, 'x'), 'turn', v_turn, 'verdict', IF(wins, 'win', 'loss'),
           'is_best', IF(preference = 1, 1, 0), 'ends_game', IF(kills AND JSON_LENGTH(v_live) = 1, 1, 0),
           'kills', IF(kills, 1, 0))), JSON_ARRAY()), COUNT(*), SUM(wins)
  INTO out_moves, v_moves, v_wins
  FROM (
    SELECT c.cell, c.place, p.mover_loses AS wins, NOT child.live AS kills,
           ROW_NUMBER() OVER (ORDER BY p.mover_loses DESC, child.live DESC, c.cell) AS preference
    FROM JSON_TABLE(v_live, '$[*]' COLUMNS (
      board_number INT                                        PATH '$.board_number',
      board        CHAR(9)    CHARSET ascii COLLATE ascii_bin PATH '$.board',
      others       VARCHAR(4) CHARSET ascii COLLATE ascii_bin PATH '$.others')) AS b
    STRAIGHT_JOIN cells AS c
      ON c.variant = in_variant AND c.board_number = b.board_number AND MID(in_board, c.place, 1) = '_'
    STRAIGHT_JOIN notakto_boards AS child ON child.board = INSERT(b.board, (c.cell - 1) % 9 + 1, 1, 'x')
    STRAIGHT_JOIN notakto_products AS p ON p.value = b.others AND p.factor = child.value
  ) AS m;

  -- Each free cell of a live board is a move, and the value of the whole loses just when no move wins.
  SELECT COUNT(*) = JSON_LENGTH(v_live) AND (COUNT(*) = 0 OR
           SUM(9 - LENGTH(REPLACE(b.board, '_', ''))) = v_moves AND MIN(p.mover_loses = (v_wins = 0)))
  INTO v_agree
  FROM JSON_TABLE(v_live, '$[*]' COLUMNS (
    board  CHAR(9)    CHARSET ascii COLLATE ascii_bin PATH '$.board',
    others VARCHAR(4) CHARSET ascii COLLATE ascii_bin PATH '$.others')) AS b
  STRAIGHT_JOIN notakto_boards AS own ON own.board = b.board
  STRAIGHT_JOIN notakto_products AS p ON p.value = b.others AND p.factor = own.value;

  IF v_agree IS NOT TRUE THEN
    CALL _refuse_damage(in_variant);
  END IF;
END
