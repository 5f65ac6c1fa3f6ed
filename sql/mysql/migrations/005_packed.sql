-- A grid packed into compressed blocks of values. docs/packed.md describes the format.

CREATE TABLE IF NOT EXISTS packed_builds (
  variant     VARCHAR(16) NOT NULL PRIMARY KEY,
  ready       BOOLEAN     NOT NULL,
  tail_cells  TINYINT     NOT NULL,
  value_bytes TINYINT     NOT NULL,
  sheets_done INT         NOT NULL COMMENT 'By a build that has not finished; else 0',
  bytes       BIGINT      NOT NULL COMMENT 'In the blocks'
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin
  COMMENT 'Private. Each packed variant, and how far its build has come.';

CREATE TABLE IF NOT EXISTS packed_cells (
  variant   VARCHAR(16) NOT NULL,
  symmetry  TINYINT     NOT NULL,
  cell      TINYINT     NOT NULL,
  weight    BIGINT      NOT NULL COMMENT 'The power of 3 that the cell has in the code of that image',
  tie_break TINYINT     NOT NULL COMMENT 'Among moves of equal value, the highest is best',
  PRIMARY KEY (variant, symmetry, cell)
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin
  COMMENT 'Private. Where each turn and mirror image of a packed grid puts each cell.';

CREATE TABLE IF NOT EXISTS packed_ranks (
  members SMALLINT NOT NULL PRIMARY KEY COMMENT 'A set of cells, one bit each',
  place   SMALLINT NOT NULL COMMENT 'From 0'
) ENGINE = InnoDB
  COMMENT 'Private. The place of each set of cells among the sets of its size.';

CREATE TABLE IF NOT EXISTS packed_blocks (
  variant  VARCHAR(16)  NOT NULL,
  block    BIGINT       NOT NULL,
  checksum INT UNSIGNED NOT NULL COMMENT 'CRC32(CONCAT(variant, block, data))',
  data     MEDIUMBLOB   NOT NULL COMMENT 'For UNCOMPRESS',
  PRIMARY KEY (variant, block)
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin
  COMMENT 'Private. The values of a packed grid, many boards to a row. CALL moves_of to read them.';
