// The settings, and a game for each variant and side, so that a slip in a menu loses nothing.
// They live in the tab's history entry, which outlasts a reload and Back even where storage is blocked.

const memory = recall();

function recall() {
  // The file may have been exported again since, to open with another game or to offer other choices.
  const edition = JSON.stringify([tables.first, Object.keys(tables.variants), Object.keys(tables.sight)]);
  if (history.state?.edition === edition) return history.state;
  return { edition, variant: tables.first, side: "x", level: "varied", hints: false, games: {} };
}

const gameKey = () => `${memory.variant} as ${memory.side}`;

function recallGame() {
  return new Game(memory.variant, memory.side, memory.games[gameKey()]);
}

function remember(game) {
  memory.games[gameKey()] = game.played.map((move) => move.at);
  history.replaceState(memory, "");
}
