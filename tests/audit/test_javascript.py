import pytest

MINIMAX = """
const LINES = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const won = (board, player) => LINES.some((line) => line.every((at) => board[at] === player));

function minimax(board, player) {
  if (won(board, "O")) return { score: 1 };
  if (won(board, "X")) return { score: -1 };
  const sign = player === "O" ? 1 : -1;
  let best;
  for (const index of freeCells(board)) {
    board[index] = player;
    const { score } = minimax(board, player === "O" ? "X" : "O");
    board[index] = index;
    if (!best || sign * score > sign * best.score) best = { index, score };
  }
  return best ?? { score: 0 };
}
"""
FREE_CELLS = "const freeCells = (board) => board.filter((cell) => typeof cell === 'number');"
PAGE = """
const pageBoard = [...Array(9).keys()];
const freeCells = () => pageBoard.filter((cell) => typeof cell === "number");
document.querySelectorAll(".cell").forEach((cell) => cell.addEventListener("click", () => {}));
document.getElementById("status").style.display = "none";
console.log("Welcome");
"""


@pytest.fixture
def audit(tttdb, sqlite_url, tmp_path):
    def run(source, target="bot.js:minimax", status=0):
        (tmp_path / "bot.js").write_text(source)
        options = ["--samples", 1, "--json", "--db", sqlite_url]
        result = tttdb("audit", "--js", target, *options, status=status, cwd=tmp_path)
        return result.stdout + result.stderr

    return run


@pytest.mark.parametrize(
    "ending", ["module.exports = { minimax };", "export { minimax };"], ids=["CommonJS", "ES"]
)
def test_a_module(audit, ending):
    assert "marks=X,O,index args=board,mark answer=index base=0" in audit(FREE_CELLS + MINIMAX + ending)


def test_a_browser_script_that_keeps_its_board_in_a_global(audit):
    assert "args=board,mark global=pageBoard answer=index" in audit(PAGE + MINIMAX)


def test_a_function_that_marks_the_board_and_loops_on_a_wrong_blank(audit):
    source = "function move(board) { while (board[8] === '-'); board[board.indexOf(null)] = 'O'; }"
    assert "board=flat marks=X,O,none" in audit(source, "bot.js:move", status=3)


@pytest.mark.parametrize(
    ("source", "target", "status", "message"),
    [
        ("", "bot.js", 2, "FILE:FUNCTION"),
        ("", "missing.js:move", 2, "no file 'missing.js'"),
        ("", "bot.js:move", 2, "has no function 'move'"),
        ("function move( {", "bot.js:move", 4, "SyntaxError"),
    ],
)
def test_what_cannot_be_loaded(audit, source, target, status, message):
    assert message in audit(source, target, status)


def test_a_method_that_needs_another_script_of_its_page(audit, tmp_path):
    (tmp_path / "index.html").write_text('<script src="bot.js"></script><script src="rules.js"></script>')
    (tmp_path / "rules.js").write_text(FREE_CELLS + MINIMAX)
    source = "class Robot { move(board) { return minimax(board, 'O').index; } }"
    assert "marks=X,O,index plays=O args=board answer=all" in audit(source, "bot.js:Robot.move")
