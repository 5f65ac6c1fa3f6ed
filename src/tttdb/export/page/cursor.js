// The keyboard's cursor. The boards are one stop for Tab, and the arrows cross them as they lie on the screen.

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

function followArrow(event) {
  // A menu has its own use for the arrows, and so has the browser: Alt+Left is Back.
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
  if (isShortcut || event.target.matches("select")) return;
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  focusOn(neighbour(cursor, ...ARROWS[event.key]));
  reveal(cells[cursor]);
}

// At an edge, a cell is its own neighbour. `y` and `x` count cells across all the boards.
function neighbour(at, down, right) {
  const boards = [...$("boards").children];
  const across = boards.filter((board) => board.offsetTop === boards[0].offsetTop).length;
  const { number, row, col } = placeOf(at);
  const y = Math.floor(number / across) * SIZE + row + down;
  const x = (number % across) * SIZE + col + right;
  if (y < 0 || x < 0 || x >= across * SIZE) return at;
  const itsBoard = Math.floor(y / SIZE) * across + Math.floor(x / SIZE);
  const target = indexOf({ number: itsBoard, row: y % SIZE, col: x % SIZE });
  return cells[target] ? target : at;
}
