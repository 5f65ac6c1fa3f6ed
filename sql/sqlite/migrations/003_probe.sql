-- The same columns as the MySQL migration of this number, which describes them and the tables.
ALTER TABLE variants ADD COLUMN stored_as TEXT NOT NULL DEFAULT '';
ALTER TABLE variants ADD COLUMN shares_mark INTEGER NOT NULL DEFAULT 0;
ALTER TABLE variants ADD COLUMN misere INTEGER NOT NULL DEFAULT 0;
