"""Reading stored games, written once for both databases."""

from collections.abc import Iterator, Sequence
from datetime import UTC
from functools import partial
from typing import Any

from sqlalchemy import bindparam, func, select

from tttdb.db.database import Database
from tttdb.db.tables import game_moves, games
from tttdb.errors import Code, InputError, quote
from tttdb.game.records import Game

_LARGEST_ID = 2**63 - 1
_PAGE = 1000
_COLUMNS = [name for name in games.c.keys() if name not in ("rival", "assisted")]  # noqa: SIM118
# A game comes as one row. SQLite cannot put a group_concat in order, so each cell carries its ply.
_PLY = 1000
_MOVES = select(func.group_concat(game_moves.c.ply * _PLY + game_moves.c.cell)).where(
    game_moves.c.game_id == games.c.id
)
_GAMES = select(*(games.c[name] for name in _COLUMNS), _MOVES.scalar_subquery())
_GAME = _GAMES.where(games.c.id == bindparam("id"))


def read_game(db: Database, game_id: int) -> Game:
    """One of the connecting account's games."""
    row = db.execute(_GAME, {"id": game_id}).first() if 0 < game_id <= _LARGEST_ID else None
    if row is None:
        raise InputError(f"There is no game {game_id}. `tttdb games` lists yours.", Code.NO_SUCH_GAME)
    game = _game(row)
    if game.player != db.player:
        message = f"Game {game_id} belongs to {quote(game.player)}. You can use only your own."
        raise InputError(message, Code.NOT_YOUR_GAME)
    return game


def latest_game(db: Database, unfinished: bool = False) -> Game:
    query = select(games.c.id).where(games.c.player == db.player, games.c.ply > 0)
    if unfinished:
        query = query.where(games.c.result.is_(None))
    game_id = db.execute(query.order_by(games.c.id.desc()).limit(1)).scalar()
    if game_id is None:
        kind = "unfinished" if unfinished else "stored"
        raise InputError(f"You have no {kind} game. `tttdb play` starts one.", Code.NO_SUCH_GAME)
    return read_game(db, game_id)


def stream_games(db: Database, limit: int | None = None) -> Iterator[Game]:
    """The account's games in which somebody has moved, newest first.

    Each page is a query of its own, so a slow reader holds nothing open in the database.
    """

    def page(last_id: int, size: int) -> list[Game]:
        query = _GAMES.where(games.c.player == db.player, games.c.ply > 0, games.c.id <= last_id)
        return [_game(row) for row in db.execute(query.order_by(games.c.id.desc()).limit(size)).all()]

    last_id, wanted = _LARGEST_ID, _LARGEST_ID if limit is None else limit
    while wanted and (found := db.retrying(partial(page, last_id, min(wanted, _PAGE)))):
        yield from found
        last_id, wanted = found[-1].id - 1, wanted - len(found)


def _game(row: Sequence[Any]) -> Game:
    *values, moves = row
    columns = dict(zip(_COLUMNS, values, strict=True))
    columns["started_at"] = columns["started_at"].replace(tzinfo=UTC)
    numbers = sorted(map(int, moves.split(","))) if moves else []
    return Game(**columns, moves=tuple(number % _PLY for number in numbers))
