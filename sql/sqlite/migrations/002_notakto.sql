-- The same tables as the MySQL migration of this number, which describes the columns.

CREATE TABLE IF NOT EXISTS notakto_boards (
  board TEXT PRIMARY KEY,
  class TEXT    NOT NULL,
  value TEXT    NOT NULL,
  live  INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS notakto_products (
  value       TEXT    NOT NULL,
  factor      TEXT    NOT NULL,
  product     TEXT    NOT NULL,
  mover_loses INTEGER NOT NULL,
  PRIMARY KEY (value, factor)
) WITHOUT ROWID;
