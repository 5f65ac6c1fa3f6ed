-- Puzzles are not games, so nothing here shows in `games` or `standings`.
-- An account's streak, its record and the length of its next puzzle all follow from these rows.
CREATE TABLE IF NOT EXISTS puzzle_attempts (
  id       BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
  player   VARCHAR(128) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL COMMENT 'The account',
  token    VARCHAR(32)  NOT NULL COMMENT 'Names the attempt, so that it counts once. For a daily puzzle, the date',
  kind     VARCHAR(8)   NOT NULL COMMENT 'ladder, picked, daily or mistake',
  variant  VARCHAR(16)  NOT NULL,
  board    VARCHAR(89)  NOT NULL,
  plies    TINYINT      NOT NULL COMMENT 'Left on that board, under perfect play',
  solved   BOOLEAN      NOT NULL,
  tried_at DATETIME     NOT NULL COMMENT 'UTC',
  CONSTRAINT puzzle_attempts_once UNIQUE (player, token)
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin
  COMMENT 'Public. Each puzzle that an account has solved or missed.';
