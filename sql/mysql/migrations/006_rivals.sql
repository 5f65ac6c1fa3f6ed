-- Games across the server, and what the standings need to know about every game.
--
-- A game across the server is a row of `games` with no level, and a row of `pairings`. `player` is the
-- challenger and has `side`; `rival` has the other side. If they are one account, nothing stored tells its
-- seats apart: each connection remembers the side that it took, and one that took neither plays the side to move.

-- The index comes in the same statement, so that it too is skipped once the column exists.
ALTER TABLE games ADD COLUMN rival VARCHAR(128) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NULL
  COMMENT 'The account that was challenged or has joined; else NULL',
  ADD INDEX games_by_rival (rival, id);
-- A new game stores FALSE. An undo makes it TRUE, and so does a hint while the game is unfinished.
ALTER TABLE games ADD COLUMN assisted BOOLEAN NULL
  COMMENT 'Whether a hint or an undo was used; NULL if the game is older than this column';

-- open:      nobody may move yet. games.rival is who may join, or NULL for anyone.
-- joined:    games.rival is who did. It stays so when the game ends.
-- withdrawn: the challenger gave up waiting. The game keeps ply 0 and no result, and is never played.
CREATE TABLE IF NOT EXISTS pairings (
  game_id BIGINT     NOT NULL PRIMARY KEY,
  state   VARCHAR(9) NOT NULL COMMENT 'open, joined or withdrawn',
  INDEX pairings_by_state (state, game_id),
  CONSTRAINT pairings_game FOREIGN KEY (game_id) REFERENCES games (id) ON DELETE CASCADE
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin
  COMMENT 'Private. Each game across the server, and what became of its challenge.';

-- Any unfinished game can be resigned, for good. games.result is then the other side, and the board stays.
CREATE TABLE IF NOT EXISTS resignations (
  game_id BIGINT NOT NULL PRIMARY KEY,
  CONSTRAINT resignations_game FOREIGN KEY (game_id) REFERENCES games (id) ON DELETE CASCADE
) ENGINE = InnoDB
  COMMENT 'Private. The games that the loser gave up.';

-- An undo adds the row when it clears a result that was the computer's win. Nothing removes it.
CREATE TABLE IF NOT EXISTS undone_losses (
  game_id BIGINT NOT NULL PRIMARY KEY,
  CONSTRAINT undone_losses_game FOREIGN KEY (game_id) REFERENCES games (id) ON DELETE CASCADE
) ENGINE = InnoDB
  COMMENT 'Private. The games that were lost to the computer and then undone, which stay losses.';
