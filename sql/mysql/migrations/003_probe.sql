-- The routines choose by these columns, never by a variant's name.
ALTER TABLE variants ADD COLUMN stored_as VARCHAR(16) NOT NULL DEFAULT ''
  COMMENT 'Which probe reads it';
ALTER TABLE variants ADD COLUMN shares_mark BOOLEAN NOT NULL DEFAULT FALSE
  COMMENT 'Whether both sides mark x, on numbered boards, as in Notakto';
ALTER TABLE variants ADD COLUMN misere BOOLEAN NOT NULL DEFAULT FALSE
  COMMENT 'Whether the line that ends the game loses it';

ALTER TABLE positions        COMMENT 'Public. Every legal board of a grid, with its outcome and best move.';
ALTER TABLE notakto_boards   COMMENT 'Public. The value of each of the 512 Notakto boards.';
ALTER TABLE notakto_products COMMENT 'Public. The product of any two Notakto values, and who loses on it.';
ALTER TABLE games            COMMENT 'Public. One row for each game, as it stands.';
ALTER TABLE game_moves       COMMENT 'Public. The cells played in each game, in order.';
ALTER TABLE variants         COMMENT 'Private. The shape and rule of each variant, and how it is stored.';
ALTER TABLE cells            COMMENT 'Private. The board, row and column of each cell of each variant.';
ALTER TABLE levels           COMMENT 'Private. How far ahead the computer sees at each level.';
ALTER TABLE builds           COMMENT 'Private. A summary of each solved variant, and whether it is ready.';
ALTER TABLE definitions      COMMENT 'Private. A digest of each view and routine, to tell when it has changed.';
ALTER TABLE tttdb_schema     COMMENT 'Private. The migrations that have been applied.';
