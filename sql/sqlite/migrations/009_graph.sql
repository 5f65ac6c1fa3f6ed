-- The MySQL migration of this number describes the table and the columns.
CREATE TABLE IF NOT EXISTS graph_moves (
  variant    TEXT    NOT NULL,
  parent     TEXT    NOT NULL,
  cell       INTEGER NOT NULL,
  board      TEXT    NOT NULL,
  verdict    TEXT    NOT NULL,
  plies_left INTEGER,
  is_best    INTEGER NOT NULL,
  turn       TEXT    NOT NULL,
  ends_game  INTEGER NOT NULL,
  choices    INTEGER NOT NULL,
  PRIMARY KEY (variant, parent, cell)
) WITHOUT ROWID;

CREATE INDEX IF NOT EXISTS graph_moves_by_board ON graph_moves (board);

ALTER TABLE variants ADD COLUMN draw_from_ply INTEGER;
ALTER TABLE variants ADD COLUMN last_ply INTEGER;
