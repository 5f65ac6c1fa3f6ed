"""What the live board shows, fitted to a window."""

import textwrap
from dataclasses import dataclass

from tttdb.ui.board import draw
from tttdb.ui.session import Session
from tttdb.ui.text import Line, Look, say, width_of
from tttdb.ui.words import game_title, hint_key, how_to_move

_KEYS = "t hints  u undo  v 3D  n new game  ? help  q quit"
_HELP = (
    "Arrow keys or h j k l move the cursor, and Enter plays there. A click plays too.",
    "Or type a cell and press Enter; Esc clears it.",
)


@dataclass
class Controls:
    """The state of the live board that is not the game's."""

    look: Look
    cursor: int
    typed: str = ""
    message: str = ""
    helping: bool = False


def compose(session: Session, controls: Controls, width: int, height: int, leaving: bool) -> list[Line]:
    """The first layout that fits: it gives up spacing, then the title, then 3D, then boards out of play."""

    def wrap(texts: list[str], style: str = "") -> list[Line]:
        return [say(part, style) for text in texts for part in textwrap.wrap(text, max(width, 1))]

    game = session.game
    title = wrap([game_title(game)], "strong")
    below = wrap([controls.message], "loss") if controls.message and not leaving else []
    if game.result:
        below += wrap(session.ending(), "strong")
        below += wrap([session.score() + ("" if leaving else " Press n for another game.")])
    elif not leaving:
        below += wrap(hint_key(session.position) if session.hints else [], "faint")
        below += wrap([f"{session.last_move()} {session.to_move()}: {controls.typed}".strip()])
    if not leaving:
        below += wrap([*_HELP, how_to_move(session.variant)] if controls.helping else [])
        below += wrap([_KEYS], "faint")

    scene = session.scene(cursor=None if game.result or leaving else controls.cursor)
    for three_d in dict.fromkeys([controls.look.three_d, False]):
        board = draw(scene, controls.look._replace(width=width, three_d=three_d))
        for lines in ([*title, [], *board, [], *below], [*title, *board, *below], [*board, *below]):
            if len(lines) <= height and max(map(width_of, board)) <= width:
                return lines
    return [*_around(board, controls.cursor, max(height - len(below), 1)), *below]


def _around(board: list[Line], cursor: int, height: int) -> list[Line]:
    """As much of the drawing as fits, with the cursor in view."""
    row = next(at for at, line in enumerate(board) if any(span.cell == cursor for span in line))
    top = max(0, min(row - height // 2, len(board) - height))
    return board[top : top + height]
