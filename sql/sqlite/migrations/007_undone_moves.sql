-- The MySQL migration of this number describes the table.
CREATE TABLE IF NOT EXISTS undone_moves (
  game_id INTEGER NOT NULL CONSTRAINT undone_moves_game REFERENCES games (id) ON DELETE CASCADE,
  board   TEXT    NOT NULL,
  cell    INTEGER NOT NULL,
  PRIMARY KEY (game_id, board, cell)
) WITHOUT ROWID;
