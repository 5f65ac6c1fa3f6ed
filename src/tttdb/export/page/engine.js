// Positions and moves, looked up in the embedded tables. Nothing here searches.

const tables = JSON.parse(document.getElementById("tables").textContent);

const other = (side) => (side === "x" ? "o" : "x");
const sideToMove = (board) => (board.replace(/[_/]/g, "").length % 2 ? "o" : "x");
const put = (board, at, mark) => board.slice(0, at) + mark + board.slice(at + 1);
const blanks = (board) => [...board].flatMap((mark, at) => (mark === "_" ? [at] : []));

// A position is {outcome, moves}, and is over if it has no moves. A move's `at` is its index in the
// board's text, and its verdict is for the side that makes it.
const readers = {
  grid(variant, board) {
    const rows = tables.positions[variant];
    const side = sideToMove(board);
    const [outcome, , best] = rows[board];
    const moves = (best === "0" ? [] : blanks(board)).map((at) => {
      const child = put(board, at, side);
      const [winner, pliesLeft] = rows[child];
      const verdict = winner === "d" ? "draw" : winner === side ? "win" : "loss";
      return { at, board: child, verdict, pliesLeft: Number(pliesLeft) + 1, isBest: at + 1 === Number(best) };
    });
    return { outcome: outcome === "d" ? "draw" : outcome, moves };
  },

  notakto(_, board) {
    const { boards, products, losing } = tables.notakto;
    const valuesOf = (text) => text.split("/").map((part) => boards[part][0]);
    const valueOf = (text) => valuesOf(text).reduce((left, right) => products[left][right]);
    const isLive = (text, at) => boards[text.split("/")[Math.floor(at / 10)]][1];
    const moves = blanks(board)
      .filter((at) => isLive(board, at))
      .map((at) => {
        const child = put(board, at, "x");
        const verdict = losing.includes(valueOf(child)) ? "win" : "loss";
        return { at, board: child, verdict, pliesLeft: null, kills: !isLive(child, at) };
      });
    const [best] = lowest(moves, (move) => 2 * (move.verdict === "loss") + move.kills);
    if (best) best.isBest = true;
    const value = valueOf(board);
    const outcome = losing.includes(value) ? other(sideToMove(board)) : sideToMove(board);
    return { outcome, moves, value, values: valuesOf(board) };
  },
};

function lookUp(variant, board) {
  return readers[tables.variants[variant].family](variant, board);
}

// The same levels as the command's, except that ties are drawn by chance and not from a seed.
function choose({ moves }, level) {
  const sight = tables.sight[level];
  if (sight === null) return moves.find((move) => move.isBest);
  const equals = lowest(moves, ({ verdict, pliesLeft, kills }) => {
    const seen = pliesLeft === null ? moves.length <= 4 * sight : pliesLeft <= sight;
    const cost = seen ? { win: pliesLeft - 100, draw: 0, loss: 100 - pliesLeft }[verdict] : 0;
    return cost + (sight > 0 && kills ? 0.5 : 0);
  });
  return equals[Math.floor(Math.random() * equals.length)];
}

function lowest(items, cost) {
  const least = Math.min(...items.map(cost));
  return items.filter((item) => cost(item) === least);
}
