-- The first three tables are filled from the files in sql/lab/, whose README explains them.
CREATE TABLE IF NOT EXISTS lab_exercises (
  number    INT          NOT NULL PRIMARY KEY,
  title     VARCHAR(64)  NOT NULL,
  text      TEXT         NOT NULL COMMENT 'The idea and the task, wrapped to 74 columns',
  wanted    VARCHAR(255) NULL     COMMENT 'The names of the columns, joined by a comma and a space',
  needs     VARCHAR(255) NOT NULL COMMENT 'The variants that must be built, joined by commas',
  answer    TEXT         NOT NULL COMMENT 'The reference. In it, scratch_ada stands for any scratch database',
  marked_by VARCHAR(64)  NULL     COMMENT 'The routine that marks what was left behind. NULL for a query'
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin
  COMMENT 'Private. The exercises of the lab.';

CREATE TABLE IF NOT EXISTS lab_hints (
  number INT  NOT NULL,
  step   INT  NOT NULL COMMENT 'From 1. A later hint gives more away',
  text   TEXT NOT NULL COMMENT 'Wrapped to 74 columns',
  PRIMARY KEY (number, step)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin
  COMMENT 'Private. The hints of each exercise.';

CREATE TABLE IF NOT EXISTS lab_slips (
  number  INT         NOT NULL COMMENT 'The exercise, or 0 for any',
  step    INT         NOT NULL COMMENT 'From 1, in the order in which they are looked for',
  pattern TEXT        NOT NULL COMMENT 'A regular expression',
  matches BOOLEAN     NOT NULL COMMENT 'Whether the slip is to match the pattern, or not to',
  refuses BOOLEAN     NOT NULL COMMENT 'Whether the query is left unrun. If not, it explains a wrong answer',
  mistake VARCHAR(32) NOT NULL COMMENT 'Its kind, as the teacher sees it',
  message TEXT        NOT NULL,
  PRIMARY KEY (number, step)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin
  COMMENT 'Private. The usual mistakes, and what to say of each.';

-- Private: the view lab_progress sums these up. Every player can read them, so they hold nothing of a query.
CREATE TABLE IF NOT EXISTS lab_attempts (
  id       BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
  player   VARCHAR(128) NOT NULL COMMENT 'The account',
  exercise INT          NOT NULL,
  solved   BOOLEAN      NOT NULL,
  mistake  VARCHAR(32)  NULL     COMMENT 'Its kind. NULL for a right answer',
  tried_at DATETIME     NOT NULL COMMENT 'UTC',
  INDEX lab_attempts_by_player (player, exercise, id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin
  COMMENT 'Private. Each answer that was handed in, without its query.';
