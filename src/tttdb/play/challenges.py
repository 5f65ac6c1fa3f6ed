"""Finding the challenges that wait for a second player, and saying why one cannot be joined."""

from sqlalchemy import func, select

from tttdb.db.database import Database
from tttdb.db.tables import challenges
from tttdb.errors import Code, InputError, quote
from tttdb.game.records import Game
from tttdb.play.games import read_any_game

_FIRST = select(func.min(challenges.c.id))
_ADVICE = "`tttdb play --challenge` opens a new one."


def find_challenge(db: Database, game_id: int | None) -> Game:
    """A challenge that the account may join, by default the oldest. It refuses as `game_join` does."""
    if game_id is None:
        game_id = db.execute(_FIRST.where(func.coalesce(challenges.c.rival, db.player) == db.player)).scalar()
    if game_id is None:
        raise InputError(f"No challenge is open to you. {_ADVICE}", Code.NO_SUCH_GAME)
    game = read_any_game(db, game_id)
    rival = quote(game.rival or "")
    match game.challenge:
        case "open" if game.rival in (None, db.player):
            return game
        case "open":
            message = f"Game {game.id} is a challenge to {rival}. Only they can join it."
            raise InputError(message, Code.NOT_YOUR_GAME)
        case "joined" if db.player in (game.player, game.rival):
            why = f"has been joined by {rival}. `tttdb play --resume {game.id}` goes back to it."
        case "joined":
            why = f"has been joined by {rival}. {_ADVICE}"
        case "withdrawn":
            why = f"was withdrawn. {_ADVICE}"
        case _:
            why = f"is not a challenge. {_ADVICE}"
    raise InputError(f"Game {game.id} {why}", Code.NO_CHALLENGE)


def find_rematch(db: Database, played: Game, side: str) -> int | None:
    """The first challenge since `played` in which its other person asks this account, which had `side`."""
    query = _FIRST.where(
        challenges.c.id > played.id,
        challenges.c.player == played.opponent_of(db.player),
        challenges.c.rival == db.player,
        challenges.c.variant == played.variant,
    )
    if not played.between_accounts:  # Only the side tells the other terminal's offer from this one's.
        query = query.where(challenges.c.side == side)
    found: int | None = db.execute(query).scalar()
    return found
