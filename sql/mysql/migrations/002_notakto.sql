-- Notakto has too many positions to list. A position's value is the product of its boards' values.

CREATE TABLE IF NOT EXISTS notakto_boards (
  board CHAR(9)    NOT NULL PRIMARY KEY,
  class CHAR(9)    NOT NULL COMMENT 'The board that stands for all its turns and mirror images',
  value VARCHAR(4) NOT NULL,
  live  BOOLEAN    NOT NULL COMMENT 'Whether it has no line yet'
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;

CREATE TABLE IF NOT EXISTS notakto_products (
  value       VARCHAR(4) NOT NULL,
  factor      VARCHAR(4) NOT NULL,
  product     VARCHAR(4) NOT NULL,
  mover_loses BOOLEAN    NOT NULL COMMENT 'In a position whose value is the product',
  PRIMARY KEY (value, factor)
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;
