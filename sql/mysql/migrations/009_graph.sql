-- A game that is solved from its rules alone is stored as its moves. A board has no row of its own: it is
-- worth what its best move is, and a move that leads to it says the same, or that the game is over there.
CREATE TABLE IF NOT EXISTS graph_moves (
  variant    VARCHAR(16) NOT NULL,
  parent     VARCHAR(89) NOT NULL COMMENT 'The board before the move',
  cell       TINYINT     NOT NULL,
  board      VARCHAR(89) NOT NULL COMMENT 'The board that the move makes',
  verdict    VARCHAR(4)  NOT NULL COMMENT 'win, draw or loss, for the side that moves',
  plies_left SMALLINT    NULL     COMMENT 'Counting this move; NULL for a draw',
  is_best    BOOLEAN     NOT NULL,
  turn       CHAR(1)     NOT NULL COMMENT 'The side that makes the move',
  ends_game  BOOLEAN     NOT NULL,
  choices    TINYINT     NOT NULL COMMENT 'How many moves the parent has, so that a missing row is noticed',
  PRIMARY KEY (variant, parent, cell),
  INDEX graph_moves_by_board (board)
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin
  COMMENT 'Public. Every move of vanishing, and of any other game that is stored as a graph.';

-- A game that can go round in circles needs an end. Both are NULL for the others.
ALTER TABLE variants ADD COLUMN draw_from_ply TINYINT NULL
  COMMENT 'From this ply on, a game is drawn as soon as its board is a drawn one';
ALTER TABLE variants ADD COLUMN last_ply TINYINT NULL
  COMMENT 'A game that is unfinished after this ply is drawn';
