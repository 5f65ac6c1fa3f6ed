-- DDL does not roll back, so every statement here is safe to run twice.
-- Every table states its collation: boards compare as bytes, whatever the server's default.

-- Private: the migrations that have been applied.
CREATE TABLE IF NOT EXISTS tttdb_schema (
  version INT NOT NULL PRIMARY KEY
) ENGINE = InnoDB;

-- Private: a SHA-256 of each view and routine as installed, to tell when its text has changed.
CREATE TABLE IF NOT EXISTS definitions (
  name   VARCHAR(64) NOT NULL PRIMARY KEY,
  digest CHAR(64)    NOT NULL
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;

-- Private: variants, cells and levels are rows, so that no routine has a rule written in it.
CREATE TABLE IF NOT EXISTS variants (
  variant     VARCHAR(16)  NOT NULL PRIMARY KEY,
  alias       VARCHAR(16)  NOT NULL,
  is_default  BOOLEAN      NOT NULL COMMENT 'Whether a board of this shape means this variant',
  boards      TINYINT      NOT NULL,
  height      TINYINT      NOT NULL,
  width       TINYINT      NOT NULL,
  empty_board VARCHAR(89)  NOT NULL,
  rule        VARCHAR(100) NOT NULL
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;

CREATE TABLE IF NOT EXISTS cells (
  variant      VARCHAR(16) NOT NULL,
  cell         TINYINT     NOT NULL,
  board_number TINYINT     NOT NULL,
  row_no       TINYINT     NOT NULL,
  col_no       TINYINT     NOT NULL,
  place        TINYINT     NOT NULL COMMENT 'Where the cell is in the text of a board, from 1',
  PRIMARY KEY (variant, cell)
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;

CREATE TABLE IF NOT EXISTS levels (
  level VARCHAR(8) NOT NULL PRIMARY KEY,
  sight TINYINT    NULL COMMENT 'Plies seen ahead; NULL sees everything'
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;

-- Private: what the solver found for each variant, and whether all its rows are in.
CREATE TABLE IF NOT EXISTS builds (
  variant   VARCHAR(16)  NOT NULL PRIMARY KEY,
  ready     BOOLEAN      NOT NULL,
  positions INT          NOT NULL,
  outcome   VARCHAR(4)   NOT NULL,
  random_x  VARCHAR(100) NOT NULL COMMENT 'The chance that x wins if both move at random, as a fraction',
  random_o  VARCHAR(100) NOT NULL
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;

CREATE TABLE IF NOT EXISTS positions (
  variant    VARCHAR(16) NOT NULL,
  board      VARCHAR(16) NOT NULL COMMENT 'Row by row: x, o or _',
  turn       CHAR(1)     NULL     COMMENT 'NULL once the game is over',
  outcome    VARCHAR(4)  NOT NULL COMMENT 'x, o or draw, under perfect play',
  plies_left TINYINT     NOT NULL,
  best_move  TINYINT     NULL     COMMENT 'A cell, from 1',
  parent     VARCHAR(16) NULL     COMMENT 'The board one move earlier',
  PRIMARY KEY (variant, board)
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;

CREATE TABLE IF NOT EXISTS games (
  id         BIGINT      NOT NULL AUTO_INCREMENT PRIMARY KEY,
  player     VARCHAR(128) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL COMMENT 'The account',
  variant    VARCHAR(16) NOT NULL,
  side       CHAR(1)     NOT NULL COMMENT 'The side that the person plays',
  level      VARCHAR(8)  NULL     COMMENT 'NULL between two people',
  seed       BIGINT      NOT NULL,
  start      VARCHAR(89) NOT NULL,
  board      VARCHAR(89) NOT NULL,
  ply        TINYINT     NOT NULL COMMENT 'Moves made since start',
  result     VARCHAR(4)  NULL     COMMENT 'x, o or draw; NULL while unfinished',
  started_at DATETIME    NOT NULL COMMENT 'UTC',
  INDEX games_by_player (player, id)
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;

CREATE TABLE IF NOT EXISTS game_moves (
  game_id BIGINT  NOT NULL,
  ply     TINYINT NOT NULL COMMENT 'From 1',
  cell    TINYINT NOT NULL,
  PRIMARY KEY (game_id, ply),
  CONSTRAINT game_moves_game FOREIGN KEY (game_id) REFERENCES games (id) ON DELETE CASCADE
) ENGINE = InnoDB;
