// One game against the computer.

class Game {
  played = []; // Both sides' moves, in order.

  // `side` is the player's. `cells` are moves to replay, for as long as they are legal.
  constructor(variant, side, cells = []) {
    this.variant = tables.variants[variant];
    this.side = side;
    cells.every((at) => this.play(at));
  }

  get position() {
    return lookUp(this.variant.name, this.played.at(-1)?.board ?? this.variant.start);
  }

  get isComputersTurn() {
    return sideToMove(this.position.board) !== this.side;
  }

  // The last move, if it was the computer's.
  get lastReply() {
    return this.isComputersTurn ? undefined : this.played.at(-1);
  }

  get canUndo() {
    return this.#playersLastPly >= 0;
  }

  get #playersLastPly() {
    return this.played.findLastIndex((move) => sideToMove(move.board) !== this.side);
  }

  // Says whether the move was legal.
  play(at) {
    const move = this.position.moves.find((each) => each.at === at);
    if (move) this.played.push(move);
    return Boolean(move);
  }

  replyIfDue(level) {
    const { position } = this;
    if (this.isComputersTurn && position.moves.length) this.played.push(choose(position, level));
  }

  undo() {
    if (this.canUndo) this.played.length = this.#playersLastPly;
  }
}
