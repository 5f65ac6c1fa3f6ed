-- The same tables as the MySQL migration of this number, which describes the columns.

CREATE TABLE IF NOT EXISTS tttdb_schema (
  version INTEGER PRIMARY KEY
);

CREATE TABLE IF NOT EXISTS definitions (
  name   TEXT PRIMARY KEY,
  digest TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS variants (
  variant     TEXT PRIMARY KEY,
  alias       TEXT    NOT NULL,
  is_default  INTEGER NOT NULL,
  boards      INTEGER NOT NULL,
  height      INTEGER NOT NULL,
  width       INTEGER NOT NULL,
  empty_board TEXT    NOT NULL,
  rule        TEXT    NOT NULL
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS cells (
  variant      TEXT    NOT NULL,
  cell         INTEGER NOT NULL,
  board_number INTEGER NOT NULL,
  row_no       INTEGER NOT NULL,
  col_no       INTEGER NOT NULL,
  place        INTEGER NOT NULL,
  PRIMARY KEY (variant, cell)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS levels (
  level TEXT PRIMARY KEY,
  sight INTEGER
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS builds (
  variant   TEXT PRIMARY KEY,
  ready     INTEGER NOT NULL,
  positions INTEGER NOT NULL,
  outcome   TEXT    NOT NULL,
  random_x  TEXT    NOT NULL,
  random_o  TEXT    NOT NULL
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS positions (
  variant    TEXT    NOT NULL,
  board      TEXT    NOT NULL,
  turn       TEXT,
  outcome    TEXT    NOT NULL,
  plies_left INTEGER NOT NULL,
  best_move  INTEGER,
  parent     TEXT,
  PRIMARY KEY (variant, board)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS games (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  player     TEXT    NOT NULL,
  variant    TEXT    NOT NULL,
  side       TEXT    NOT NULL,
  level      TEXT,
  seed       INTEGER NOT NULL,
  start      TEXT    NOT NULL,
  board      TEXT    NOT NULL,
  ply        INTEGER NOT NULL,
  result     TEXT,
  started_at TEXT    NOT NULL
);

CREATE INDEX IF NOT EXISTS games_by_player ON games (player, id);

CREATE TABLE IF NOT EXISTS game_moves (
  game_id INTEGER NOT NULL CONSTRAINT game_moves_game REFERENCES games (id) ON DELETE CASCADE,
  ply     INTEGER NOT NULL,
  cell    INTEGER NOT NULL,
  PRIMARY KEY (game_id, ply)
) WITHOUT ROWID;
