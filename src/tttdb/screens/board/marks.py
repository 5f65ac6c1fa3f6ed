"""An x and an o at any size. A character holds two square pixels, one above the other."""

from functools import cache
from math import hypot

from tttdb.ui.board import larry3d

_HALF_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}
_SHARE_OF_CELL = 0.68


@cache
def flat_mark(mark: str, height: int, unicode: bool) -> tuple[str, ...]:
    """The rows of a mark for a cell that is `height` rows high."""
    if height < (2 if unicode else 3):
        return (mark,)
    radius = round(_SHARE_OF_CELL * (height + 1))
    columns = [column + 0.5 for column in range(-radius, radius)]

    def inked(x: float, y: float) -> bool:
        return (_on_cross if mark == "x" else _on_ring)(abs(x), abs(y), radius)

    if unicode:
        return tuple(
            "".join(_HALF_BLOCKS[inked(x, y - 0.5), inked(x, y + 0.5)] for x in columns)
            for y in range(1 - height, height, 2)
        )
    return tuple(
        "".join(mark.upper() if inked(x, y) else " " for x in columns) for y in range(1 - radius, radius, 2)
    )


def solid_mark(mark: str, height: int) -> tuple[str, ...]:
    """The rows of a mark in 3D: a capital, if the cell holds one."""
    capital = larry3d(mark.upper())
    return capital if len(capital) <= height else larry3d(mark)


def _on_cross(x: float, y: float, radius: int) -> bool:
    """`x` and `y` are distances from the centre, so the four quarters are alike."""
    if max(x, y) > radius:
        return False
    if 3 <= radius <= 5:  # One pixel would be spindly and three a blot, so each stroke is two wide.
        return -0.5 <= y - x <= 1
    spread = radius // 4  # Pixels on either side of the diagonal.
    return abs(x - y) <= spread + 0.5 and x + y < 2 * radius - spread


def _on_ring(x: float, y: float, radius: int) -> bool:
    stroke = max(1, radius / 3)
    return radius - stroke < hypot(x, y) <= radius
