-- The MySQL migration of this number describes the table.
CREATE TABLE IF NOT EXISTS puzzle_attempts (
  id       INTEGER PRIMARY KEY,
  player   TEXT    NOT NULL,
  token    TEXT    NOT NULL,
  kind     TEXT    NOT NULL,
  variant  TEXT    NOT NULL,
  board    TEXT    NOT NULL,
  plies    INTEGER NOT NULL,
  solved   INTEGER NOT NULL,
  tried_at TEXT    NOT NULL,
  CONSTRAINT puzzle_attempts_once UNIQUE (player, token)
);
