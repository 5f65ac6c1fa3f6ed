"""What the live board shows, fitted to a window."""

import textwrap
from dataclasses import dataclass

from tttdb.notation.moves import how_to_move
from tttdb.ui.board import draw_bands, stack
from tttdb.ui.session import Session
from tttdb.ui.text import Line, Look, say, width_of
from tttdb.ui.words import game_title, hint_key

_KEYS = "t hints  u undo  v 3D  n new game  ? help  q quit"
_MORE = "More boards: move up or down."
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
    """The first layout that fits: it gives up spacing, the title, boards far from the cursor, and 3D."""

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
        bands = draw_bands(scene, controls.look._replace(width=width, three_d=three_d))
        at = next(at for at, band in enumerate(bands) if _rows_of(controls.cursor, band))
        for shown in range(len(bands), 0, -1):
            first = min(max(at - shown // 2, 0), len(bands) - shown)
            board = stack(bands[first : first + shown])
            board += wrap([_MORE] if shown < len(bands) and not leaving else [], "faint")
            for lines in ([*title, [], *board, [], *below], [*title, *board, *below], [*board, *below]):
                if len(lines) <= height and max(map(width_of, board)) <= width:
                    return lines
    room = max(height - len(below), 1)
    top = max(0, min(_rows_of(controls.cursor, board)[0] - room // 2, len(board) - room))
    return [*board[top : top + room], *below]


def _rows_of(cell: int, lines: list[Line]) -> list[int]:
    return [at for at, line in enumerate(lines) if any(span.cell == cell for span in line)]
