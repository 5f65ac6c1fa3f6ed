"""An account's attempts at puzzles, and what they add up to."""

from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import select

from tttdb.db.database import Database
from tttdb.db.tables import puzzle_attempts

PUZZLES_SINCE = 8  # The migration that brought `puzzle_attempts`.
# On MySQL a routine names the account, so that one which may not write can store its own attempts.
_STORE = {
    "mysql": "CALL puzzle_record(%(token)s, %(kind)s, %(variant)s, %(board)s, %(plies)s, %(solved)s)",
    "sqlite": """
        INSERT OR IGNORE INTO puzzle_attempts (player, token, kind, variant, board, plies, solved, tried_at)
        VALUES (:player, :token, :kind, :variant, :board, :plies, :solved, datetime('now'))""",
}


class Kind(StrEnum):
    LADDER = "ladder"  # Its length followed the player.
    PICKED = "picked"
    DAILY = "daily"
    MISTAKE = "mistake"


class Attempt(NamedTuple):
    token: str  # Of an account's attempts with one token, only the first is stored.
    kind: str
    variant: str
    board: str
    plies: int
    solved: bool


class Record(NamedTuple):
    tried: int
    solved: int
    streak: int
    best_streak: int


def read_attempts(db: Database) -> list[Attempt]:
    """The connecting account's, oldest first."""
    columns = puzzle_attempts.c
    query = select(*(columns[name] for name in Attempt._fields)).where(columns.player == db.player)
    rows = db.retrying(lambda: db.execute(query.order_by(columns.id)).all())
    return [Attempt._make(row) for row in rows]


def store_attempt(db: Database, attempt: Attempt) -> None:
    """The token makes it safe to send again after a lost connection."""
    values = attempt._asdict() | {"player": db.player}
    db.retrying(lambda: db.run(_STORE[db.dialect], values))


def add_up(attempts: list[Attempt]) -> Record:
    runs = groupby(attempt.solved for attempt in attempts)
    streaks = [len(list(run)) if solved else 0 for solved, run in runs] or [0]
    return Record(len(attempts), sum(streaks), streaks[-1], max(streaks))
