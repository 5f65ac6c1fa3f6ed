CREATE PROCEDURE _show_rematch(
  IN in_id   BIGINT,
  IN in_side CHAR(1) CHARSET ascii)
  COMMENT 'Private. Mentions the first challenge since a game in which its other person asks whoever played in_side.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_offer BIGINT;

  SELECT MIN(c.id) INTO v_offer
  FROM games AS g JOIN challenges AS c ON c.id > g.id AND c.variant = g.variant
  WHERE g.id = in_id
    AND c.player = IF(g.side = in_side, g.rival, g.player) AND c.rival = IF(g.side = in_side, g.player, g.rival)
    AND (g.player <> g.rival OR c.side = in_side); -- With one account, only the side tells whose offer it is.
  IF v_offer IS NOT NULL THEN
    SELECT CONCAT('A rematch is on offer. CALL join_game(', v_offer, '); accepts it.') AS note;
  END IF;
END
