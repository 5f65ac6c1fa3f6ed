-- The MySQL migration of this number describes the column.
ALTER TABLE packed_builds ADD COLUMN quiet INTEGER NOT NULL DEFAULT 0;
