CREATE TABLE IF NOT EXISTS grid_lines (
  variant VARCHAR(16) NOT NULL,
  line    INT         NOT NULL COMMENT 'One bit for each cell of the line. Cell 1 is the highest bit',
  PRIMARY KEY (variant, line)
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin
  COMMENT 'Private. The lines that end a game, which tell a legal board from an illegal one.';
