-- An account that can play and read, and nothing more.
CREATE USER IF NOT EXISTS 'player'@'%' IDENTIFIED BY 'player';
GRANT EXECUTE, SELECT ON tttdb.* TO 'player'@'%';
