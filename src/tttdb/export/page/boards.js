// Drawing the boards.

const $ = (id) => document.getElementById(id);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

let cells = []; // The buttons, by `at`.

function layOut(variant, onPlay) {
  cells = [];
  const boards = variant.start.split("/").map((_, number) => {
    const board = element("div", { className: "board", role: "group", ariaLabel: `Board ${number + 1}` });
    if (variant.isNotakto) board.append(element("div", { className: "caption" }));
    const first = number * STRIDE;
    for (let at = first; at < first + CELLS; at++) {
      cells[at] = element("button", { type: "button", onclick: () => onPlay(at) });
      board.append(cells[at]);
    }
    return board;
  });
  $("boards").replaceChildren(...boards);
}

function drawCells(game, withHints) {
  const { board, moves } = game.position;
  const lined = cellsInLines(board);
  cells.forEach((cell, at) => {
    const mark = board[at].replace("_", "");
    const move = moves.find((each) => each.at === at);
    const hint = withHints && move;
    const line = lined.has(at) && (game.variant.lineLoses ? "losing" : "winning");
    const description = [mark || "empty", line && "in a line", hint && hintInWords(hint)];
    cell.textContent = hint ? hintInBrief(hint) : mark;
    cell.className = hint ? hint.verdict : mark;
    cell.classList.toggle("last", at === game.played.at(-1)?.at);
    if (line) cell.classList.add("line", line);
    cell.ariaLabel = `${placeInWords(game, at)}: ${description.filter(Boolean).join(", ")}`;
    cell.ariaDisabled = !move;
  });
}

function drawCaptions({ moves, values }, withValues) {
  document.querySelectorAll(".caption").forEach((caption, number) => {
    const isDead = !moves.some((move) => placeOf(move.at).number === number);
    const value = withValues && valueInWords(values[number]);
    const note = isDead ? "dead" : value;
    caption.textContent = `Board ${number + 1}${note ? `: ${note}` : ""}`;
    caption.parentElement.classList.toggle("dead", isDead);
  });
}

// Only for drawing: whether a game is over is the table's to say.
function cellsInLines(board) {
  const lines = board.split("/").flatMap((_, number) => {
    return tables.lines.map((line) => line.map((at) => number * STRIDE + at));
  });
  const isMade = (line) => line.every((at) => board[at] !== "_" && board[at] === board[line[0]]);
  return new Set(lines.filter(isMade).flat());
}

// Scrolls no further than it must. The bar may cover the foot of the window.
function reveal(target) {
  document.documentElement.style.scrollPaddingBottom = `${$("bar").offsetHeight}px`;
  target.scrollIntoView({ block: "nearest" });
}
