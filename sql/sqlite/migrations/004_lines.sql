-- The MySQL migration of this number describes the table.
CREATE TABLE IF NOT EXISTS grid_lines (
  variant TEXT    NOT NULL,
  line    INTEGER NOT NULL,
  PRIMARY KEY (variant, line)
) WITHOUT ROWID;
