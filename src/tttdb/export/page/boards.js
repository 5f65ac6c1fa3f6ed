// The boards: drawing them, and the keyboard's cursor on them.

const $ = (id) => document.getElementById(id);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

let cells = []; // The buttons, by `at`.
let across = 1; // How many boards lie side by side.

// The boards make a block that is as nearly square as it can be, and the stylesheet fits that block to the window.
function layOut(variant, onPlay) {
  const parts = variant.start.split("/");
  across = Math.ceil(Math.sqrt(parts.length));
  $("room").style.setProperty("--across", across);
  $("room").style.setProperty("--down", Math.ceil(parts.length / across));
  cells = [];
  const boards = parts.map((_, number) => {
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

// The boards are one stop for Tab, and the arrows cross them as they lie on the screen.
const CENTRE = indexOf({ number: 0, row: 1, col: 1 });
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

let cursor = CENTRE;

function placeCursor(target) {
  cursor = target;
  cells.forEach((cell, at) => (cell.tabIndex = at === cursor ? 0 : -1));
}

function focusOn(target) {
  placeCursor(target);
  cells[cursor].focus({ preventScroll: true });
}

function followKey(event) {
  // A menu has its own use for the keys, and so has the browser: Alt+Left is Back.
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
  if (isShortcut || event.target.matches("select")) return;
  if (event.key in ARROWS) focusOn(neighbour(cursor, ...ARROWS[event.key]));
  else if (event.key === "Enter" && event.target === document.body) cells[cursor].click();
  else return;
  event.preventDefault();
  // The page's only scrolling, for a window too small to hold it. Nothing else may move under a finger.
  cells[cursor].scrollIntoView({ block: "nearest" });
}

// At an edge, a cell is its own neighbour. `y` and `x` count cells across all the boards.
function neighbour(at, down, right) {
  const { number, row, col } = placeOf(at);
  const y = Math.floor(number / across) * SIZE + row + down;
  const x = (number % across) * SIZE + col + right;
  if (y < 0 || x < 0 || x >= across * SIZE) return at;
  const itsBoard = Math.floor(y / SIZE) * across + Math.floor(x / SIZE);
  const target = indexOf({ number: itsBoard, row: y % SIZE, col: x % SIZE });
  return cells[target] ? target : at;
}
