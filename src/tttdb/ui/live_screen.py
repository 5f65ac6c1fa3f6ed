"""What the live board shows, fitted to a window."""

import textwrap
from dataclasses import dataclass

from tttdb.notation.moves import how_to_move
from tttdb.ui.board import draw_bands, stack
from tttdb.ui.session import Session
from tttdb.ui.text import Line, Look, say, width_of
from tttdb.ui.words import hint_key

_MORE = "More boards: move up or down."
_HELP = (
    "Arrow keys or h j k l move the cursor, and Enter plays there. A click plays too.",
    "Or type a cell and press Enter; Esc clears it. Pressing r twice resigns.",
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
    title = _wrap([session.title()], width, "strong")
    below = _below_board(session, controls, width, leaving)
    scene = session.scene(cursor=None if session.game.over or leaving else controls.cursor)
    looks = [controls.look._replace(width=width)]
    if controls.look.three_d:
        looks.append(controls.look._replace(width=width, three_d=False))

    for look in looks:
        bands = draw_bands(scene, look)
        cursor_band = next(at for at, band in enumerate(bands) if _rows_of(controls.cursor, band))
        for shown in range(len(bands), 0, -1):
            board = stack(bands[_around(cursor_band, shown, len(bands))])
            if shown < len(bands) and not leaving:
                board += _wrap([_MORE], width, "faint")
            for lines in ([*title, [], *board, [], *below], [*title, *board, *below], [*board, *below]):
                if len(lines) <= height and max(map(width_of, board)) <= width:
                    return lines

    # Nothing fits, so the smallest layout is cut down to the rows around the cursor.
    room = max(height - len(below), 1)
    cursor_row = _rows_of(controls.cursor, board)[0]
    return [*board[_around(cursor_row, room, len(board))], *below]


def _below_board(session: Session, controls: Controls, width: int, leaving: bool) -> list[Line]:
    """The news, the prompt and the keys. On leaving, only a finished game's result stays."""
    over = session.game.over
    if leaving:
        return _wrap(session.ending(), width, "strong") + _wrap([session.score()], width) if over else []

    lines = _wrap([controls.message], width, "loss") if controls.message else []
    if over:
        lines += _wrap(session.ending(), width, "strong")
        lines += _wrap([f"{session.score()} {session.what_next()}".strip()], width)
    else:
        if session.hints:
            lines += _wrap(hint_key(session.position), width, "faint")
        prompt = session.to_move() + ("." if session.waiting else ":")
        lines += _wrap(session.invitation(), width)
        lines += _wrap([f"{session.last_move()} {prompt} {controls.typed}".strip()], width)
    if controls.helping:
        lines += _wrap([*_HELP, how_to_move(session.variant)], width)
    return lines + _wrap([session.keys], width, "faint")


def _wrap(texts: list[str], width: int, style: str = "") -> list[Line]:
    return [
        say(part, style)
        for text in texts
        for part in textwrap.wrap(text, max(width, 1), break_on_hyphens=False)
    ]


def _around(centre: int, wanted: int, total: int) -> slice:
    """`wanted` items of `total`, with `centre` as near their middle as the ends allow."""
    first = max(0, min(centre - wanted // 2, total - wanted))
    return slice(first, first + wanted)


def _rows_of(cell: int, lines: list[Line]) -> list[int]:
    return [at for at, line in enumerate(lines) if any(span.cell == cell for span in line)]
