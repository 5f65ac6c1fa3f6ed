"""Fitting what the live board shows to a window."""

import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from tttdb.ui.board import Scene, draw_bands, fading_key, stack
from tttdb.ui.text import Line, Look, say, width_of

_MORE = "More boards: move up or down."


class Frame(NamedTuple):
    """The window, and what every mode shows in it."""

    look: Look
    height: int
    typed: str
    message: str
    helping: bool

    def wrap(self, texts: Iterable[str], style: str = "") -> list[Line]:
        return [
            say(part, style)
            for text in texts
            for part in textwrap.wrap(text, max(self.look.width, 1), break_on_hyphens=False)
        ]

    def footer(self, news: list[Line], prompt: str, help_: list[str], keys: str) -> list[Line]:
        return [
            *self.wrap([self.message], "loss"),
            *news,
            *self.wrap([f"{prompt} {self.typed}".strip()]),
            *self.wrap(help_ if self.helping else []),
            *self._wrap_keys(keys),
        ]

    def _wrap_keys(self, keys: str) -> list[Line]:
        """Two spaces part one key from the next, and lines break only there."""
        rows: list[str] = []
        for key in keys.split("  "):
            if rows and len(f"{rows[-1]}  {key}") <= self.look.width:
                rows[-1] += f"  {key}"
            else:
                rows.append(key)
        return self.wrap(rows, "faint")


def fit_board(
    frame: Frame, title: str, scene: Scene, focus: int, below: list[Line], scrolls: bool = False
) -> list[Line]:
    """The first layout that fits: it gives up spacing, the title, boards far from `focus`, and 3D."""
    heading = frame.wrap([title], "strong")
    looks = [frame.look, frame.look._replace(three_d=False)] if frame.look.three_d else [frame.look]
    for look in looks:
        bands = draw_bands(scene, look)
        focus_band = next(at for at, band in enumerate(bands) if _rows_of(focus, band))
        for shown in range(len(bands), 0, -1):
            board = stack(bands[around(focus_band, shown, len(bands))])
            board += frame.wrap(fading_key(scene), "faint")
            if shown < len(bands) and scrolls:
                board += frame.wrap([_MORE], "faint")
            for lines in ([*heading, [], *board, [], *below], [*heading, *board, *below], [*board, *below]):
                if len(lines) <= frame.height and max(map(width_of, board)) <= look.width:
                    return lines

    # Nothing fits, so the smallest layout is cut down to the rows around the focus.
    room = max(frame.height - len(below), 1)
    return [*board[around(_rows_of(focus, board)[0], room, len(board))], *below]


def around(centre: int, wanted: int, total: int) -> slice:
    """`wanted` items of `total`, with `centre` as near their middle as the ends allow."""
    first = max(0, min(centre - wanted // 2, total - wanted))
    return slice(first, first + wanted)


def within(index: int, total: int) -> int:
    """The nearest index that a list of `total` items has."""
    return max(0, min(index, total - 1))


def _rows_of(cell: int, lines: list[Line]) -> list[int]:
    return [at for at, line in enumerate(lines) if any(span.cell == cell for span in line)]
