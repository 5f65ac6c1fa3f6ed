"""Marks in figlet's `larry3d` font."""

from functools import cache

from pyfiglet import Figlet

HEIGHT = 5


@cache
def glyph(character: str, width: int) -> tuple[str, ...]:
    """Cropped, and standing on the floor of a box of fixed size, so that a grid of them cannot drift."""
    rows = [row for row in _font().renderText(character).splitlines() if row.strip()]
    margin = " " * ((width - len(rows[0])) // 2)
    headroom = [""] * (HEIGHT - len(rows))
    return tuple((margin + row).ljust(width) for row in headroom + rows)


@cache
def _font() -> Figlet:
    return Figlet(font="larry3d")
