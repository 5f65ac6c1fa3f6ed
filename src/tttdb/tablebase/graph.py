"""Any variant stored as `graph_moves`, one row a move."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import Any

from sqlalchemy import String, bindparam, func, literal_column, select, union_all

from tttdb.db.database import MOST_VARIABLES, Statement
from tttdb.db.sources import literals
from tttdb.db.tables import graph_moves
from tttdb.errors import Code, InputError
from tttdb.game.records import Move, Position, merit
from tttdb.game.variants import Grid, Notakto, Variant, other
from tttdb.progress import Progress
from tttdb.solver.graph import Graph, MoveRow
from tttdb.solver.summary import Summary
from tttdb.tablebase.builds import Batch, Load, drop_rows, read_summaries, record_summary
from tttdb.tablebase.store import Store

_BOARDS_A_TRANSACTION = 5000
_INSERT = "INSERT INTO graph_moves VALUES "
_OF_VARIANT = graph_moves.c.variant == bindparam("variant", type_=String)
_BOARDS = bindparam("boards", type_=String, expanding=True)
_COLUMNS = graph_moves.c["parent", "cell", "board", "verdict", "plies_left", "is_best", "turn", "ends_game"]

# One round trip: the moves from each board, and the moves that lead to it.
_MOVES = union_all(
    select(literal_column("1"), *_COLUMNS).where(_OF_VARIANT, graph_moves.c.parent.in_(_BOARDS)),
    select(literal_column("0"), *_COLUMNS).where(_OF_VARIANT, graph_moves.c.board.in_(_BOARDS)),
)


class GraphStore(Store):
    """`_probe_graph` is the same probe in SQL."""

    name = "graph"
    since_version = 9

    @staticmethod
    def holds(variant: Variant) -> bool:
        return not isinstance(variant, Grid | Notakto)  # They have smaller stores of their own.

    @staticmethod
    def builds_itself(variant: Variant) -> bool:
        return True

    @staticmethod
    def summarize(variant: Variant) -> Summary:
        return Graph(variant).summarize()

    @staticmethod
    def plan(variant: Variant, dialect: str, statement_bytes: int) -> Load:
        graph = Graph(variant)
        batches = _batches(graph, graph.summarize(), dialect, statement_bytes)
        return Load(sum(map(len, graph.cells)), batches)

    def probe(self, variant: Variant, boards: Collection[str]) -> dict[str, Position]:
        found: Sequence[Any] = self.db.execute(
            _MOVES, {"variant": variant.name, "boards": list(boards)}
        ).all()
        moves_from, said_of = defaultdict(list), defaultdict(set)
        for leaves, parent, cell, board, verdict, plies_left, is_best, turn, ends_game in found:
            if leaves:
                _, row, col = variant.locate(cell)
                moves_from[parent].append(Move(cell, row, col, board, verdict, plies_left, bool(is_best)))
            else:
                plies_after = 0 if ends_game else plies_left and plies_left - 1
                said_of[board].add((_outcome(turn, verdict), plies_after))
        positions = {}
        for board in boards:
            position = _position(variant, board, moves_from[board])
            if position and _agrees(variant, position, said_of[board]):
                positions[board] = position
            elif not moves_from[board] and not said_of[board] and self._has_every_board(variant):
                raise InputError(f"No game of {variant.name} reaches the board {board}.", Code.BAD_BOARD)
        return positions

    def drop(self, variant: Variant, progress: Progress) -> None:
        drop_rows(self.db, graph_moves, "parent", variant, progress)

    def _has_every_board(self, variant: Variant) -> bool:
        """It tells a board that cannot arise from one whose rows are lost."""
        board = graph_moves.c.board
        after_a_move = select(func.count(board.distinct())).where(_OF_VARIANT, board != variant.empty)
        stored = self.db.execute(after_a_move, {"variant": variant.name}).scalar_one() + 1
        summary = read_summaries(self.db).get(variant.name)
        return summary is not None and summary.positions == stored


def _position(variant: Variant, board: str, moves: list[Move]) -> Position | None:
    """A board is worth what its best move is. None if the moves are not the legal ones, or make no sense."""
    if not moves:
        result = variant.result(board)
        return Position(variant.name, board, None, result, 0, None, ()) if result else None
    if sorted(move.cell for move in moves) != sorted(variant.moves(board)):
        return None
    if not all(
        move.verdict in ("win", "loss") if move.plies_left else move.verdict == "draw" for move in moves
    ):
        return None
    moves.sort(key=lambda move: (merit(move.verdict, move.plies_left), move.cell))
    best, turn = moves[0], variant.turn(board)
    if [move for move in moves if move.is_best] != [best]:
        return None
    outcome = _outcome(turn, best.verdict)
    return Position(variant.name, board, turn, outcome, best.plies_left, best.cell, tuple(moves))


def _agrees(variant: Variant, position: Position, said: set[tuple[str, int | None]]) -> bool:
    """Whether every move that leads to the board gives it this outcome and these plies left."""
    return said == {(position.outcome, position.plies_left)} if said else position.board == variant.empty


def _outcome(side: str, verdict: str) -> str:
    return side if verdict == "win" else other(side) if verdict == "loss" else verdict


def _batches(graph: Graph, summary: Summary, dialect: str, statement_bytes: int) -> Iterator[Batch]:
    """Each replaces one range of keys, so that games go on during a second build."""
    name = graph.variant.name
    delete = f"DELETE FROM graph_moves WHERE variant = '{name}' AND parent > "
    parents = sorted(
        (board for board, cells in enumerate(graph.cells) if cells), key=graph.boards.__getitem__
    )
    done = ""
    for start in range(0, len(parents), _BOARDS_A_TRANSACTION):
        some = parents[start : start + _BOARDS_A_TRANSACTION]
        rows = list(graph.rows(some))
        after, done = done, graph.boards[some[-1]]
        inserts = (
            _text_inserts(name, rows, statement_bytes) if dialect == "mysql" else _bound_inserts(name, rows)
        )
        yield Batch(len(rows), [Statement(delete + f"'{after}' AND parent <= '{done}'"), *inserts])
    yield Batch(0, [Statement(delete + f"'{done}'"), record_summary(graph.variant, summary, ready=True)])


def _text_inserts(name: str, rows: list[MoveRow], max_bytes: int) -> Iterator[Statement]:
    """For MySQL, and so also for the SQL export."""
    texts = [f"('{name}',{literals(row)})" for row in rows]
    step = max(1, (max_bytes - len(_INSERT)) // (max(map(len, texts)) + 1))
    for start in range(0, len(texts), step):
        yield Statement(_INSERT + ",".join(texts[start : start + step]))


def _bound_inserts(name: str, rows: list[MoveRow]) -> Iterator[Statement]:
    """For SQLite, which binds a value quicker than it parses one."""
    columns = len(rows[0])
    step, placeholders = MOST_VARIABLES // columns, f"('{name}'{',?' * columns})"
    for start in range(0, len(rows), step):
        part = rows[start : start + step]
        yield Statement(_INSERT + ",".join([placeholders] * len(part)), tuple(chain.from_iterable(part)))
