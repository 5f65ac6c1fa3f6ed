-- The games that wait for a second player. A NULL rival is anyone, and the side is the challenger's.
CREATE VIEW challenges AS
SELECT g.id, g.player, g.rival, g.variant, g.side, g.started_at
FROM pairings AS p
JOIN games AS g ON g.id = p.game_id
WHERE p.state = 'open'
