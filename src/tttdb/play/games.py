"""Reading, written once for both databases."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import UTC
from fractions import Fraction
from itertools import groupby
from typing import Any

from sqlalchemy import Select, String, bindparam, null, select, union_all

from tttdb.db.database import Database
from tttdb.db.tables import builds, game_moves, games, moves, positions
from tttdb.errors import InputError, NotBuiltError, quote
from tttdb.game.records import Game, Move, Position, Summary, best_first
from tttdb.game.variants import Variant
from tttdb.progress import Progress

POSITION_COLUMNS = positions.c.keys()
_VARIANT = bindparam("variant", type_=String)
_BOARDS = bindparam("boards", type_=String, expanding=True)

# One round trip: each board's own row, which has no cell, and a row for each of its moves.
_POSITIONS = union_all(
    select(
        positions.c.board,
        null(),
        positions.c.turn,
        positions.c.outcome,
        positions.c.plies_left,
        positions.c.best_move,
    ).where(positions.c.variant == _VARIANT, positions.c.board.in_(_BOARDS)),
    select(
        moves.c.parent, moves.c.cell, moves.c.board, moves.c.verdict, moves.c.plies_left, moves.c.is_best
    ).where(moves.c.variant == _VARIANT, moves.c.parent.in_(_BOARDS)),
)
_PAGE = (
    select(positions)
    .where(positions.c.variant == _VARIANT, positions.c.board > bindparam("after"))
    .order_by(positions.c.board)
    .limit(2000)
)
_GAMES = (
    select(games, game_moves.c.cell)
    .outerjoin(game_moves, game_moves.c.game_id == games.c.id)
    .order_by(games.c.id.desc(), game_moves.c.ply)
)
_GAME = _GAMES.where(games.c.id == bindparam("id"))


def is_built(db: Database, variant: Variant) -> bool:
    return bool(db.execute(select(builds.c.ready).where(builds.c.variant == variant.name)).scalar())


def read_builds(db: Database) -> dict[str, tuple[Summary, bool]]:
    """Each variant that has been solved: its summary, and whether its rows are all in."""
    return {
        row.variant: (
            Summary(row.positions, row.outcome, Fraction(row.random_x), Fraction(row.random_o)),
            bool(row.ready),
        )
        for row in db.execute(select(builds))
    }


def random_odds(db: Database, variant: Variant) -> dict[str, Fraction]:
    """The exact chance of each result when both sides move at random."""
    summary, _ = read_builds(db)[variant.name]
    return {"x": summary.random_x, "o": summary.random_o, "draw": 1 - summary.random_x - summary.random_o}


def read_positions(db: Database, variant: Variant, boards: Collection[str]) -> dict[str, Position]:
    """Those of the boards that are legal, each with its moves, in one query."""
    heads, links = {}, defaultdict(list)
    places = {cell: variant.locate(cell)[1:] for cell in range(1, variant.cells + 1)}
    rows: Sequence[Any] = db.execute(_POSITIONS, {"variant": variant.name, "boards": list(boards)}).all()
    for board, cell, *facts, best in rows:
        if cell is None:
            heads[board] = *facts, best
        else:
            links[board].append(Move._make((cell, *places[cell], *facts, bool(best), False)))
    return {
        board: Position(variant.name, board, turn, outcome, plies_left, best_move, best_first(links[board]))
        for board, (turn, outcome, plies_left, best_move) in heads.items()
    }


def scan_positions(db: Database, variant: Variant, progress: Progress) -> Iterator[Sequence[Any]]:
    """A variant's rows in key order, a page at a time. Each is a query: the connector buffers results."""
    summary, _ = read_builds(db)[variant.name]
    after, done = "", 0
    with progress.track(variant.name, "rows", summary.positions) as advance:
        while page := db.execute(_PAGE, {"variant": variant.name, "after": after}).all():
            yield page
            after, done = page[-1].board, done + len(page)
            advance(len(page))
    if done != summary.positions:
        raise not_built(db, variant)  # It was dropped meanwhile.


def not_built(db: Database, variant: Variant) -> NotBuiltError:
    return NotBuiltError(f"{variant.name} is not built yet. Run: tttdb build {variant.name}{db.option}")


def read_game(db: Database, game_id: int) -> Game:
    """One of the connecting account's games."""
    game = next(_read_games(db, _GAME, id=game_id), None) if 0 < game_id < 2**63 else None
    if game is None:
        raise InputError(f"There is no game {game_id}. `tttdb games` lists yours.")
    if game.player != db.player:
        raise InputError(f"Game {game_id} belongs to {quote(game.player)}. You can use only your own.")
    return game


def latest_game(db: Database, unfinished: bool = False) -> Game:
    query = select(games.c.id).where(games.c.player == db.player, games.c.ply > 0)
    if unfinished:
        query = query.where(games.c.result.is_(None))
    game_id = db.execute(query.order_by(games.c.id.desc()).limit(1)).scalar()
    if game_id is None:
        raise InputError(
            f"You have no {'unfinished' if unfinished else 'stored'} game. `tttdb play` starts one."
        )
    return read_game(db, game_id)


def list_games(db: Database) -> list[Game]:
    """The account's games in which somebody has moved, newest first."""
    return list(_read_games(db, _GAMES.where(games.c.player == db.player, games.c.ply > 0)))


def _read_games(db: Database, query: Select[Any], **parameters: object) -> Iterator[Game]:
    for _, group in groupby(db.execute(query, parameters).all(), key=lambda row: row.id):
        rows: list[Any] = list(group)
        *columns, started_at, _ = rows[0]
        cells = tuple(row.cell for row in rows if row.cell is not None)
        fields: list[Any] = [*columns, started_at.replace(tzinfo=UTC), cells]
        yield Game(*fields)
