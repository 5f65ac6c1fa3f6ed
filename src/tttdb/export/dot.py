"""The moves from a board, as a Graphviz graph. A board that two orders of moves reach is drawn once."""

from typing import TextIO

from tttdb.errors import InputError
from tttdb.game.records import Position
from tttdb.game.variants import Variant
from tttdb.tablebase.tablebase import Tablebase

MOST_BOARDS = 200
_COLOURS = {"win": "#1a7f37", "draw": "#6e7781", "loss": "#cf222e"}


def write_dot(out: TextIO, tablebase: Tablebase, variant: Variant, start: str, depth: int) -> None:
    parents, boards = _explore(tablebase, variant, start, depth)
    out.write(
        'digraph moves {\n  rankdir=LR;\n  node [shape=plain, fontname="Courier"];\n'
        '  edge [fontname="Helvetica", fontsize=10];\n'
    )
    for board in boards:
        out.write(f'  "{board}" [label=<{_drawing(variant, board)}>];\n')
    for parent in parents:
        for move in parent.moves:
            colour, label = _COLOURS[move.verdict], f" {variant.cell_name(move.cell)} {move.label}"
            style = f'color="{colour}", fontcolor="{colour}", penwidth={2.5 if move.is_best else 1}'
            out.write(f'  "{parent.board}" -> "{move.board}" [label="{label}", {style}];\n')
    out.write("}\n")


def _explore(
    tablebase: Tablebase, variant: Variant, start: str, depth: int
) -> tuple[list[Position], list[str]]:
    """The positions whose moves are drawn, and every board."""
    parents: list[Position] = []
    boards = layer = [start]
    for reached in range(min(depth, variant.cells)):
        positions = list(tablebase.stream(variant, layer))
        layer = list(dict.fromkeys(move.board for position in positions for move in position.moves))
        parents, boards = parents + positions, boards + layer
        if len(boards) > MOST_BOARDS:
            raise InputError(
                f"That graph has over {MOST_BOARDS} boards, too many to read. "
                f"Use --depth {reached}, or a fuller board in --from."
            )
    return parents, boards


def _drawing(variant: Variant, board: str) -> str:
    """A table, with an empty column between Notakto's boards."""
    rows = []
    for row in variant.rows_across(board):
        parts = [
            "".join(f'<td width="18" height="18">{mark.strip("_") or " "}</td>' for mark in part)
            for part in row
        ]
        rows.append("<tr>" + '<td border="0"></td>'.join(parts) + "</tr>")
    return f'<table border="0" cellborder="1" cellspacing="0" cellpadding="1">{"".join(rows)}</table>'
