-- An undo adds the move that a person took back, good or bad. The computer's reply is not kept.
CREATE TABLE IF NOT EXISTS undone_moves (
  game_id BIGINT      NOT NULL,
  board   VARCHAR(89) NOT NULL COMMENT 'Before the move',
  cell    TINYINT     NOT NULL,
  PRIMARY KEY (game_id, board, cell),
  CONSTRAINT undone_moves_game FOREIGN KEY (game_id) REFERENCES games (id) ON DELETE CASCADE
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin
  COMMENT 'Private. The moves that were taken back, so that the mistakes among them can be practised.';
