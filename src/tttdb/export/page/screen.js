// The game in hand, and the page that shows it.

const $ = (id) => document.getElementById(id);

let played = []; // Both sides' moves, in order.
let cells = []; // The buttons, by their index in the board's text.

const variant = () => tables.variants[$("variant").value];
const board = () => played.at(-1)?.board ?? variant().start;
const position = () => lookUp($("variant").value, board());
const myLastPly = () => played.findLastIndex((move) => sideToMove(move.board) !== $("side").value);

function newGame() {
  played = [];
  layOut();
  reply();
}

function play(at) {
  const move = position().moves.find((each) => each.at === at);
  if (!move) return;
  played.push(move);
  reply();
}

function reply() {
  const now = position();
  if (now.moves.length && sideToMove(board()) !== $("side").value) played.push(choose(now, $("level").value));
  show();
}

function undo() {
  if (myLastPly() >= 0) played.length = myLastPly();
  show();
}

function layOut() {
  cells = [];
  const grids = variant().start.split("/").map((_, number) => {
    const grid = element("div", { className: "board", role: "group", ariaLabel: `Board ${number + 1}` });
    if (variant().family === "notakto") grid.append(element("div", { className: "caption" }));
    for (let at = 10 * number; at < 10 * number + 9; at++) {
      cells[at] = element("button", { type: "button", tabIndex: at === 4 ? 0 : -1 });
      cells[at].onclick = () => (focusOn(at), play(at));
      cells[at].onkeydown = (event) => step(event, at);
      grid.append(cells[at]);
    }
    return grid;
  });
  $("boards").replaceChildren(...grids);
}

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// The boards are one stop for Tab. Arrow keys move within them, and on to the next board at an edge.
function step(event, at) {
  const [row, col] = [Math.floor((at % 10) / 3), (at % 10) % 3];
  const offset = {
    ArrowLeft: col > 0 ? -1 : -8,
    ArrowRight: col < 2 ? 1 : 8,
    ArrowUp: row > 0 ? -3 : -4,
    ArrowDown: row < 2 ? 3 : 4,
  }[event.key];
  if (!offset) return;
  event.preventDefault();
  if (cells[at + offset]) focusOn(at + offset);
}

function focusOn(target) {
  cells.forEach((cell, at) => (cell.tabIndex = at === target ? 0 : -1));
  cells[target].focus();
}

function show() {
  const now = position();
  const hints = $("hints").checked;
  const lined = cellsInLines();
  cells.forEach((cell, at) => showCell(cell, at, now.moves.find((move) => move.at === at), lined.has(at)));
  document.querySelectorAll(".caption").forEach((caption, number) => {
    const dead = [...lined].some((at) => Math.floor(at / 10) === number);
    caption.textContent = `Board ${number + 1}${dead ? ": dead" : hints ? `: ${now.values[number]}` : ""}`;
    caption.parentElement.classList.toggle("dead", dead);
  });
  $("rule").textContent = variant().rule;
  $("status").textContent = statusOf(now);
  $("undo").ariaDisabled = myLastPly() < 0;
  $("key").textContent = hints ? keyTo(now) : "";
}

function showCell(cell, at, move, lined) {
  const mark = board()[at].replace("_", "");
  const hint = $("hints").checked && move;
  const advice = hint ? `, ${hint.verdict}${hint.pliesLeft && hint.verdict !== "draw" ? ` in ${hint.pliesLeft}` : ""}` : "";
  cell.textContent = hint ? hint.verdict[0].toUpperCase() + (hint.pliesLeft ?? "") : mark;
  cell.className = hint ? hint.verdict : mark;
  cell.classList.toggle("last", at === played.at(-1)?.at);
  cell.classList.toggle("line", lined);
  cell.ariaLabel = `${placeOf(at)}: ${mark || "empty"}${lined ? ", in a line" : ""}${advice}`;
  cell.ariaDisabled = !move;
}

// Only for drawing: whether a game is over is the table's to say.
function cellsInLines() {
  const lines = tables.lines.map((mask) => blanks("_________").filter((at) => (mask >> (8 - at)) & 1));
  const made = (part, line) => line.every((at) => part[at] !== "_" && part[at] === part[line[0]]);
  const inPart = (part, number) => lines.filter((line) => made(part, line)).flat().map((at) => 10 * number + at);
  return new Set(board().split("/").flatMap(inPart));
}

function placeOf(at) {
  const place = `row ${Math.floor((at % 10) / 3) + 1}, column ${((at % 10) % 3) + 1}`;
  return board().includes("/") ? `board ${Math.floor(at / 10) + 1}, ${place}` : place;
}

function statusOf({ moves, outcome }) {
  const replied = played.length > myLastPly() + 1 ? `The computer played ${placeOf(played.at(-1).at)}. ` : "";
  if (moves.length) return `${replied}Your move.`;
  return replied + (outcome === "draw" ? "A draw." : outcome === $("side").value ? "You win!" : "The computer wins.");
}

function keyTo({ value, values }) {
  if (!values) return "W wins, D draws, L loses; the number is the plies left.";
  return `Value: ${values.join(" \u00d7 ")} = ${value}. W wins: it leaves one of ${tables.notakto.losing.join(", ")}. L loses.`;
}

for (const name of Object.keys(tables.variants)) {
  const text = name.replace("-misere", " mis\u00e8re").replace(/notakto(\d)/, "Notakto, $1 boards").replace("1 boards", "1 board");
  $("variant").add(new Option(text, name, false, name === tables.first));
}
for (const level of Object.keys(tables.sight)) $("level").add(new Option(level, level, false, level === "perfect"));
$("variant").onchange = $("side").onchange = $("new-game").onclick = newGame;
$("hints").onchange = show;
$("undo").onclick = undo;
newGame();
