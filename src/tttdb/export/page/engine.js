// Positions and moves, looked up in the embedded tables, and the computer's choice among them. Nothing searches.

const tables = JSON.parse(document.getElementById("tables").textContent);

// A cell is known by `at`, its index in the board's text. There each of Notakto's boards is followed by a slash.
const SIZE = 3;
const CELLS = SIZE * SIZE;
const STRIDE = CELLS + 1;
const indexOf = ({ number, row, col }) => number * STRIDE + row * SIZE + col;
const placeOf = (at) => ({
  number: Math.floor(at / STRIDE),
  row: Math.floor((at % STRIDE) / SIZE),
  col: (at % STRIDE) % SIZE,
});

const other = (side) => (side === "x" ? "o" : "x");
const sideToMove = (board) => (board.replace(/[_/]/g, "").length % 2 ? "o" : "x");
const put = (board, at, mark) => board.slice(0, at) + mark + board.slice(at + 1);
const blanks = (board) => [...board].flatMap((mark, at) => (mark === "_" ? [at] : []));

// A position is {board, outcome, moves}, and is over if it has no moves. A move's verdict is for the side that
// makes it.
function lookUp(variant, board) {
  if (tables.variants[variant].isNotakto) return lookUpNotakto(board);
  return lookUpGrid(tables.positions[variant], board);
}

function lookUpGrid(rows, board) {
  const side = sideToMove(board);
  const outcomeOf = (text) => ({ x: "x", o: "o", d: "draw" })[rows[text][0]];
  const bestCell = Number(rows[board][2]);
  const moves = (bestCell ? blanks(board) : []).map((at) => {
    const child = put(board, at, side);
    const verdict = verdictFor(side, outcomeOf(child));
    return { at, board: child, verdict, pliesLeft: Number(rows[child][1]) + 1, isBest: at + 1 === bestCell };
  });
  return { board, outcome: outcomeOf(board), moves };
}

function lookUpNotakto(board) {
  const { boards, products, losing } = tables.notakto;
  const valuesOf = (text) => text.split("/").map((part) => boards[part][0]);
  const valueOf = (text) => valuesOf(text).reduce((left, right) => products[left][right]);
  const isLive = (text, at) => boards[text.split("/")[placeOf(at).number]][1];
  const moves = blanks(board)
    .filter((at) => isLive(board, at))
    .map((at) => {
      const child = put(board, at, "x");
      const verdict = losing.includes(valueOf(child)) ? "win" : "loss";
      return { at, board: child, verdict, pliesLeft: null, kills: !isLive(child, at) };
    });
  const [best] = lowest(moves, (move) => move.verdict === "loss", (move) => move.kills);
  if (best) best.isBest = true;
  const value = valueOf(board);
  const outcome = losing.includes(value) ? other(sideToMove(board)) : sideToMove(board);
  return { board, outcome, moves, value, values: valuesOf(board) };
}

function verdictFor(side, outcome) {
  if (outcome === "draw") return "draw";
  return outcome === side ? "win" : "loss";
}

// The items that cost least. Each later cost breaks the ties that the earlier ones leave.
function lowest(items, ...costs) {
  return costs.reduce((left, cost) => {
    const least = Math.min(...left.map(cost));
    return left.filter((item) => Number(cost(item)) === least);
  }, items);
}

// Notakto has no distances. There a level sees everything once this many moves are left for each ply of sight.
const MOVES_PER_PLY = 4;

// As in game/levels.py, except that ties are drawn by chance and not from a seed.
function choose(position, level) {
  const moves = thatLookBest(position, tables.sight[level]);
  return moves[Math.floor(Math.random() * moves.length)];
}

function thatLookBest({ moves }, sight) {
  if (sight === null) return moves.filter((move) => move.isBest);
  const seesTheEnd = ({ pliesLeft }) => (pliesLeft ?? moves.length / MOVES_PER_PLY) <= sight;
  const worth = (move) => (seesTheEnd(move) ? { win: 1, draw: 0, loss: -1 }[move.verdict] : 0);
  return lowest(
    moves,
    (move) => -worth(move),
    (move) => worth(move) * (move.pliesLeft ?? 0), // The fastest win, or the slowest loss.
    (move) => sight > 0 && Boolean(move.kills),
  );
}
