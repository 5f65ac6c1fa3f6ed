-- The MySQL migration of this number describes the columns and the tables.
ALTER TABLE games ADD COLUMN rival TEXT;
ALTER TABLE games ADD COLUMN assisted INTEGER;

CREATE INDEX IF NOT EXISTS games_by_rival ON games (rival, id);

CREATE TABLE IF NOT EXISTS pairings (
  game_id INTEGER PRIMARY KEY CONSTRAINT pairings_game REFERENCES games (id) ON DELETE CASCADE,
  state   TEXT NOT NULL
);

CREATE INDEX IF NOT EXISTS pairings_by_state ON pairings (state, game_id);

CREATE TABLE IF NOT EXISTS resignations (
  game_id INTEGER PRIMARY KEY CONSTRAINT resignations_game REFERENCES games (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS undone_losses (
  game_id INTEGER PRIMARY KEY CONSTRAINT undone_losses_game REFERENCES games (id) ON DELETE CASCADE
);
