"""Reading stored games, written once for both databases."""

from collections.abc import Iterator
from datetime import UTC
from itertools import groupby
from typing import Any

from sqlalchemy import Select, bindparam, select

from tttdb.db.database import Database
from tttdb.db.tables import game_moves, games
from tttdb.errors import Code, InputError, quote
from tttdb.game.records import Game

_LARGEST_ID = 2**63 - 1
_GAMES = (
    select(games, game_moves.c.cell)
    .outerjoin(game_moves, game_moves.c.game_id == games.c.id)
    .order_by(games.c.id.desc(), game_moves.c.ply)
)
_GAME = _GAMES.where(games.c.id == bindparam("id"))


def read_game(db: Database, game_id: int) -> Game:
    """One of the connecting account's games."""
    game = next(_read_games(db, _GAME, id=game_id), None) if 0 < game_id <= _LARGEST_ID else None
    if game is None:
        raise InputError(f"There is no game {game_id}. `tttdb games` lists yours.", Code.NO_SUCH_GAME)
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


def list_games(db: Database) -> list[Game]:
    """The account's games in which somebody has moved, newest first."""
    return list(_read_games(db, _GAMES.where(games.c.player == db.player, games.c.ply > 0)))


def _read_games(db: Database, query: Select[Any], **parameters: object) -> Iterator[Game]:
    """The query gives a row for each move, or one with no cell for a game with none."""
    for _, group in groupby(db.execute(query, parameters).all(), key=lambda row: row.id):
        rows: list[Any] = list(group)
        columns = rows[0]._asdict()
        del columns["cell"]
        columns["started_at"] = columns["started_at"].replace(tzinfo=UTC)
        yield Game(**columns, moves=tuple(row.cell for row in rows if row.cell is not None))
