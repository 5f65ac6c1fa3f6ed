"""The variants: their names, shapes and lines."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from operator import itemgetter

SIDES = ("x", "o")
COLUMN_LETTERS = "abcde"
MOST_BOARDS = 9
_SWAP_MARKS = str.maketrans("xo", "ox")
# Rows and columns, by the number of cells.
SHAPES = {9: (3, 3), 12: (3, 4), 15: (3, 5), 16: (4, 4), 20: (4, 5), 25: (5, 5)}
_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))  # A line's step down and step right.


@dataclass(frozen=True)
class Variant:
    """K in a row on a grid. Cells, rows, columns and board numbers all count from 1."""

    name: str
    alias: str
    rows: int
    cols: int
    k: int
    misere: bool
    boards: int = 1

    shares_mark = False  # Whether both sides mark x. That is the one test for Notakto.

    @property
    def size(self) -> int:
        """The cells of one board."""
        return self.rows * self.cols

    @property
    def cells(self) -> int:
        return self.size * self.boards

    @property
    def empty(self) -> str:
        return "/".join(["_" * self.size] * self.boards)

    @cached_property
    def lines(self) -> tuple[int, ...]:
        """Every line of one board, as a bitboard whose high bit is cell 1."""
        lines = []
        rows, cols = range(1, self.rows + 1), range(1, self.cols + 1)
        for first_row, first_col, (down, right) in product(rows, cols, _DIRECTIONS):
            places = [(first_row + down * step, first_col + right * step) for step in range(self.k)]
            if all(row in rows and col in cols for row, col in places):
                lines.append(sum(self._bit(self.cell(1, row, col)) for row, col in places))
        return tuple(lines)

    @cached_property
    def symmetries(self) -> tuple[tuple[int, ...], ...]:
        """The turns and mirror images of one board, each as the cells that cells 1, 2, 3... go to."""
        rows, cols = range(1, self.rows + 1), range(1, self.cols + 1)
        mirrors = [list(product(down, right)) for down in (rows, rows[::-1]) for right in (cols, cols[::-1])]
        if self.rows == self.cols:
            mirrors += [[(col, row) for row, col in mirror] for mirror in mirrors]
        return tuple(tuple(self.cell(1, row, col) for row, col in mirror) for mirror in mirrors)

    def images(self, board: str) -> list[str]:
        """One board, turned and mirrored in every way."""
        return ["".join(pick(board)) for pick in self._image_pickers]

    @cached_property
    def _image_pickers(self) -> list[Callable[[str], tuple[str, ...]]]:
        return [itemgetter(*map(self.index, cells)) for cells in self.symmetries]

    def lines_through(self, cell: int) -> int:
        return sum(1 for line in self.lines if line & self._bit(cell))

    def cells_of(self, line: int) -> list[int]:
        return [cell for cell in range(1, self.size + 1) if line & self._bit(cell)]

    def _bit(self, cell: int) -> int:
        """The bitboard of one board that holds only `cell`."""
        return 1 << (self.size - cell)

    def lines_of(self, board: str, mark: str) -> list[int]:
        """The lines that `mark` has made on one board."""
        marks = bitboard(board, mark)
        return [line for line in self.lines if marks & line == line]

    def cells_in_lines(self, board: str) -> set[int]:
        return {
            number * self.size + cell
            for number, part in enumerate(board.split("/"))
            for mark in SIDES
            for line in self.lines_of(part, mark)
            for cell in self.cells_of(line)
        }

    def dead_boards(self, board: str) -> set[int]:
        """The boards that are out of play while the game goes on elsewhere."""
        return set()

    def live_boards(self, board: str) -> list[int]:
        return sorted(set(range(1, self.boards + 1)) - self.dead_boards(board))

    def swap_sides(self, board: str) -> str:
        return board.translate(_SWAP_MARKS)

    def locate(self, cell: int) -> tuple[int, int, int]:
        """A cell's board number, row and column."""
        number, rest = divmod(cell - 1, self.size)
        return number + 1, rest // self.cols + 1, rest % self.cols + 1

    def cell(self, number: int, row: int, col: int) -> int:
        return (number - 1) * self.size + (row - 1) * self.cols + col

    def index(self, cell: int) -> int:
        """Where a cell is in a board's text, from 0, slashes included."""
        slashes_before = (cell - 1) // self.size
        return cell - 1 + slashes_before

    def put(self, board: str, cell: int, mark: str) -> str:
        index = self.index(cell)
        return board[:index] + mark + board[index + 1 :]

    def boards_along(self, start: str, cells: Iterable[int]) -> list[str]:
        """`start`, and the board after each of the moves."""
        boards = [start]
        for cell in cells:
            boards.append(self.put(boards[-1], cell, self.mark(side_to_move(boards[-1]))))
        return boards

    def rows_across(self, board: str) -> list[list[str]]:
        """Each row of the boards laid side by side, as one string for each board."""
        parts = board.split("/")
        return [[part[at : at + self.cols] for part in parts] for at in range(0, self.size, self.cols)]

    def cell_name(self, cell: int) -> str:
        """The cell as a player would type it."""
        name = self.name_on_its_board(cell)
        return name if self.boards == 1 else f"{self.locate(cell)[0]} {name}"

    def name_on_its_board(self, cell: int) -> str:
        _, row, col = self.locate(cell)
        return f"{COLUMN_LETTERS[col - 1]}{row}"

    def mark(self, side: str) -> str:
        return side


class Notakto(Variant):
    """Both sides mark x, on one or more boards. A board with a line is dead."""

    shares_mark = True

    def dead_boards(self, board: str) -> set[int]:
        return {self.locate(cell)[0] for cell in self.cells_in_lines(board)}

    def swap_sides(self, board: str) -> str:
        return board

    def mark(self, side: str) -> str:
        return "x"


def bitboard(board: str, mark: str) -> int:
    """The cells that hold `mark`; cell 1 is the high bit."""
    return int("".join("1" if cell == mark else "0" for cell in board if cell != "/"), 2)


def other(side: str) -> str:
    return "o" if side == "x" else "x"


def side_to_move(board: str) -> str:
    """Whose turn it is, or would be if the game went on."""
    return SIDES[(board.count("x") + board.count("o")) % 2]


def _grid(rows: int, cols: int, k: int, misere: bool) -> Variant:
    suffix = "-misere" if misere else ""
    in_full = f"{rows}x{cols}k{k}{suffix}"
    name = f"{rows}x{cols}{suffix}" if k == rows else in_full
    return Variant(name, alias=in_full, rows=rows, cols=cols, k=k, misere=misere)


def _notakto(boards: int) -> Variant:
    name = f"notakto{boards}"
    alias = "notakto" if boards == 3 else name
    return Notakto(name, alias, rows=3, cols=3, k=3, misere=True, boards=boards)


def _line_lengths(rows: int, cols: int) -> list[int]:
    """The Ks that a shape can be played with. The default, which is its short side, comes first."""
    return [rows, *(k for k in range(3, cols + 1) if k != rows)]


_GRIDS = [
    _grid(rows, cols, k, misere)
    for rows, cols in SHAPES.values()
    for k in _line_lengths(rows, cols)
    for misere in (False, True)
]
NOTAKTOS = {boards: _notakto(boards) for boards in range(1, MOST_BOARDS + 1)}
VARIANTS = {variant.name: variant for variant in [*_GRIDS, *NOTAKTOS.values()]}
DEFAULT = VARIANTS["3x3"]
# From an empty board to the variant that a board of that shape means: the first of that shape above.
BY_SHAPE = {variant.empty: variant for variant in reversed(VARIANTS.values())}
