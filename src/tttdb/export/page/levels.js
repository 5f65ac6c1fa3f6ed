// How the computer chooses: as in game/levels.py, except that ties are drawn by chance and not from a seed.

// Notakto has no distances. There a level sees everything once this many moves are left for each ply of sight.
const MOVES_PER_PLY = 4;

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
