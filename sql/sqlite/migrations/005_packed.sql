-- The MySQL migration of this number describes the tables. Only the routines read the two in the middle.

CREATE TABLE IF NOT EXISTS packed_builds (
  variant     TEXT    NOT NULL PRIMARY KEY,
  ready       INTEGER NOT NULL,
  tail_cells  INTEGER NOT NULL,
  value_bytes INTEGER NOT NULL,
  sheets_done INTEGER NOT NULL,
  bytes       INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS packed_cells (
  variant   TEXT    NOT NULL,
  symmetry  INTEGER NOT NULL,
  cell      INTEGER NOT NULL,
  weight    INTEGER NOT NULL,
  tie_break INTEGER NOT NULL,
  PRIMARY KEY (variant, symmetry, cell)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS packed_ranks (
  members INTEGER NOT NULL PRIMARY KEY,
  place   INTEGER NOT NULL
);

-- This one keeps its rowid, because long rows pack badly into an index.
CREATE TABLE IF NOT EXISTS packed_blocks (
  variant  TEXT    NOT NULL,
  block    INTEGER NOT NULL,
  checksum INTEGER NOT NULL,
  data     BLOB    NOT NULL,
  PRIMARY KEY (variant, block)
);
