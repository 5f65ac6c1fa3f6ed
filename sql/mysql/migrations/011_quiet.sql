-- A quiet block has a checksum of its own kind, so a routine that does not know this column sees only damage.
ALTER TABLE packed_builds ADD COLUMN quiet BOOLEAN NOT NULL DEFAULT FALSE
  COMMENT 'Whether any block holds the values of its quiet boards alone, so that the rules must settle the rest';
