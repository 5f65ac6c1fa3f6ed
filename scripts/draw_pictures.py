"""Redraw the pictures in docs/ from real output. It needs the `test` extra, and Graphviz."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from html import escape
from pathlib import Path

import pexpect  # type: ignore[import-untyped]
import pyte

DOCS = Path(__file__).resolve().parents[1] / "docs"
TTTDB = str(Path(sys.executable).with_name("tttdb"))
COLUMNS, WIDTH, HEIGHT, MARGIN = 60, 9, 18, 14
INK, PAPER = "#d8dee9", "#1c2128"


def live_board(home: str) -> pyte.Screen:
    """The screen of `tttdb play --hints`, in a position with a win, a draw and a loss on offer."""
    screen = pyte.Screen(COLUMNS, 24)
    stream = pyte.ByteStream(screen)
    environment = {"TTTDB_HOME": home, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "PATH": os.defpath}
    arguments = ["play", "--hints", "--level", "medium", "--seed", "4"]
    with pexpect.spawn(TTTDB, arguments, env=environment, dimensions=(24, COLUMNS)) as game:
        for keys, awaited in [("", "q quit"), ("1\r", "played"), ("jj", "played")]:
            game.send(keys)
            while True:
                try:
                    stream.feed(game.read_nonblocking(65536, timeout=0.3))
                except pexpect.TIMEOUT:
                    if any(awaited in line for line in screen.display):
                        break
    return screen


def as_svg(screen: pyte.Screen) -> Iterator[str]:
    """From the game's title down. Each character is placed by itself, so any font lines up."""
    first = next(y for y, line in enumerate(screen.display) if line.startswith("Game"))
    last = max(y for y, line in enumerate(screen.display) if line.strip())
    size = f'width="{COLUMNS * WIDTH + 2 * MARGIN}" height="{(last - first + 1) * HEIGHT + 2 * MARGIN}"'
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="monospace" font-size="15">'
    yield f'<rect {size} rx="8" fill="{PAPER}"/>'
    for row in range(first, last + 1):
        for col in range(COLUMNS):
            char, x, y = screen.buffer[row][col], MARGIN + col * WIDTH, MARGIN + (row - first) * HEIGHT
            ink = INK if char.fg == "default" else f"#{char.fg}"
            if char.reverse:
                yield f'<rect x="{x}" y="{y}" width="{WIDTH}" height="{HEIGHT}" fill="{ink}"/>'
            if char.data.strip():
                style = f'fill="{PAPER if char.reverse else ink}"' + ' font-weight="bold"' * char.bold
                yield f'<text x="{x}" y="{y + 14}" {style}>{escape(char.data)}</text>'
    yield "</svg>\n"


def move_graph(home: str) -> bytes:
    export = [TTTDB, "export", "--format", "dot", "--from", "xx.oo.xo.", "--depth", "2"]
    graph = subprocess.check_output([*export, "--db", f"sqlite:///{home}/graph.db"])
    return subprocess.check_output(["dot", "-Tsvg"], input=graph)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        (DOCS / "live.svg").write_text("".join(as_svg(live_board(folder))), encoding="utf-8")
        (DOCS / "moves.svg").write_bytes(move_graph(folder))
