// The controls. Each changes the memory or the game, and then the whole page is drawn from those two.

let game;

function openGame() {
  game = recallGame();
  layOut(game.variant, play);
  placeCursor(CENTRE);
  carryOn();
}

function newGame() {
  game = new Game(memory.variant, memory.side);
  carryOn();
}

function play(at) {
  focusOn(at);
  if (game.play(at)) carryOn();
}

function undo() {
  game.undo();
  carryOn();
}

function carryOn() {
  game.replyIfDue(memory.level);
  redraw();
  // Someone who is stepping through a menu must not have it scrolled away.
  if (!document.activeElement.matches("select")) revealLastMove();
}

function revealLastMove() {
  const last = game.played.at(-1);
  if (!last) return;
  reveal(cells[last.at].parentElement);
  reveal(cells[last.at]); // In a low window, the whole of its board may not fit.
}

function draw() {
  for (const menu of ["variant", "side", "level"]) $(menu).value = memory[menu];
  $("hints").checked = memory.hints;
  $("mark").textContent = markInWords(game);
  $("rule").textContent = game.variant.rule;
  $("status").textContent = statusInWords(game);
  $("undo").ariaDisabled = !game.canUndo;
  $("key").textContent = memory.hints ? keyInWords(game) : "";
  drawCells(game, memory.hints);
  drawAlgebra();
}

function drawAlgebra() {
  const isOffered = memory.hints && game.variant.isNotakto;
  $("algebra").hidden = !isOffered;
  $("working").textContent = isOffered ? workingInWords(game.position) : "";
  drawCaptions(game.position, isOffered && $("algebra").open);
}

function redraw() {
  draw();
  remember(game);
}

function onSetting(name, property, respond) {
  $(name).onchange = () => {
    memory[name] = $(name)[property];
    respond();
  };
}

for (const { title, name } of Object.values(tables.variants)) $("variant").add(new Option(title, name));
for (const level of Object.keys(tables.sight)) $("level").add(new Option(level));
onSetting("variant", "value", openGame);
onSetting("side", "value", openGame);
onSetting("level", "value", redraw);
onSetting("hints", "checked", redraw);
$("new-game").onclick = newGame;
$("undo").onclick = undo;
$("algebra").ontoggle = drawAlgebra;
document.onkeydown = followArrow;
history.scrollRestoration = "manual"; // The page scrolls to the last move itself.
openGame();
