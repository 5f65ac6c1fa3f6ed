"""Drawing boards: flat or in 3D, side by side when there are several."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tttdb.game.records import Position
from tttdb.game.variants import COLUMN_LETTERS, Variant
from tttdb.ui.text import Line, Look, Span, width_of

_LABEL = 2  # Columns for a row's number.


@dataclass(frozen=True)
class Scene:
    """What to draw."""

    variant: Variant
    board: str
    last: int | None = None
    cursor: int | None = None
    hints: Position | None = None
    for_sql: bool = False  # Labelled as `place_x` counts. K is unknown, so only dead boards show lines.

    @cached_property
    def lined(self) -> set[int]:
        return set() if self.for_sql and not self.dead else self.variant.cells_in_lines(self.board)

    @cached_property
    def dead(self) -> set[int]:
        return self.variant.dead_boards(self.board)


class _Metrics(NamedTuple):
    cell_width: int
    uprights: bool
    rules: bool
    gap: int = 3


def draw(scene: Scene, look: Look) -> list[Line]:
    return stack(draw_bands(scene, look))


def stack(bands: list[list[Line]]) -> list[Line]:
    return [line for band in bands for line in [[], *band]][1:]


def draw_bands(scene: Scene, look: Look) -> list[list[Line]]:
    """The boards, as many side by side as the window takes."""
    variant, metrics, across = (
        scene.variant,
        _metrics(scene.variant, look),
        boards_across(scene.variant, look),
    )
    grids = [_draw_grid(scene, number, look, metrics) for number in range(1, variant.boards + 1)]
    pitch = _grid_width(variant, metrics) + metrics.gap
    return [
        [_side_by_side(lines, pitch) for lines in zip(*grids[first : first + across], strict=True)]
        for first in range(0, len(grids), across)
    ]


def boards_across(variant: Variant, look: Look) -> int:
    metrics = _metrics(variant, look)
    return max(1, (look.width + metrics.gap) // (_grid_width(variant, metrics) + metrics.gap))


def _metrics(variant: Variant, look: Look) -> _Metrics:
    """The roomiest layout that fits the window, and 24 rows."""
    if look.three_d:
        choices = [_Metrics(12, True, variant.rows == 3), _Metrics(8, False, False, gap=1)]
    else:
        choices = [_Metrics(5, True, True), _Metrics(3, True, True)]
    return choices[variant.boards > 1 or _grid_width(variant, choices[0]) > look.width]


def _grid_width(variant: Variant, metrics: _Metrics) -> int:
    return _LABEL + variant.cols * (metrics.cell_width + metrics.uprights) - metrics.uprights


def _side_by_side(lines: tuple[Line, ...], pitch: int) -> Line:
    padded = [span for line in lines for span in [*line, Span(" " * (pitch - width_of(line)))]]
    return padded[:-1]


def _caption(scene: Scene, number: int) -> Line:
    value = scene.hints.board_values[number - 1] if scene.hints else ""
    dead = number in scene.dead
    text = f"Board {number}" + (": dead" if dead else f": {value}" if value else "")
    return [Span(text, "faint" if dead else "strong")]


def _draw_grid(scene: Scene, number: int, look: Look, metrics: _Metrics) -> list[Line]:
    variant, width = scene.variant, metrics.cell_width
    upright, rule, cross = "│─┼" if look.unicode else "|-+"
    labels = "12345" if scene.for_sql else COLUMN_LETTERS
    heading = (" " * metrics.uprights).join(label.center(width) for label in labels[: variant.cols])
    lines = [_caption(scene, number)] if variant.shares_mark else []
    lines.append([Span(" " * _LABEL + heading, "faint")])
    for row in range(1, variant.rows + 1):
        if row > 1 and metrics.rules:
            lines.append([Span(" " * _LABEL + cross.join([rule * width] * variant.cols), "faint")])
        boxes = [
            _draw_cell(scene, variant.cell(number, row, col), width, look)
            for col in range(1, variant.cols + 1)
        ]
        for depth, slices in enumerate(zip(*boxes, strict=True)):
            line = [Span(str(row if depth == len(boxes[0]) // 2 else "").ljust(_LABEL), "faint")]
            for col, piece in enumerate(slices):
                line += [Span(upright, "faint"), piece] if col and metrics.uprights else [piece]
            lines.append(line)
    return lines


def _draw_cell(scene: Scene, cell: int, width: int, look: Look) -> list[Span]:
    """One span for each row of the cell's box."""
    mark = scene.board[scene.variant.index(cell)]
    text, style = _content(scene, cell, mark)
    frame, emphasis = _emphasis(scene, cell)
    if look.three_d:
        from tttdb.ui.figlet import glyph

        # A free cell is a slab, or a small cube where the slab would not fit.
        rows = list(glyph("." if mark == "_" and width < 10 else mark, width))
        top = text.center(width) if mark == "_" else rows[0]
        rows[0] = frame[0] + top[1:-1] + frame[1] if frame else top
    else:
        if frame and len(text) + 2 > width:  # In a narrow cell the frame takes the number's place.
            text = text.strip("0123456789") or " "
        rows = [(frame[:1] + text + frame[1:]).center(width)]
    return [Span(row, f"{style} {emphasis}".strip(), cell) for row in rows]


def _content(scene: Scene, cell: int, mark: str) -> tuple[str, str]:
    if scene.variant.locate(cell)[0] in scene.dead:
        return mark.strip("_"), "faint"
    if mark != "_":
        return mark, mark
    if scene.hints and (move := scene.hints.move(cell)):
        return move.label, move.verdict
    return "" if scene.for_sql else str((cell - 1) % scene.variant.size + 1), "faint"


def _emphasis(scene: Scene, cell: int) -> tuple[str, str]:
    """The characters that frame a cell, so that it stands out without colour too; and the style."""
    if cell == scene.cursor:
        return "[]", "cursor"
    if cell in scene.lined:
        return "**", "line"
    return ("()", "strong") if cell == scene.last else ("", "")
