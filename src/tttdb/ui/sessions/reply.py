"""What lay behind the computer's last move in a game."""

from typing import NamedTuple

from tttdb.db.database import Recording
from tttdb.game.records import Move, Position
from tttdb.ui.sessions.game import Session


class Reply(NamedTuple):
    position: Position  # Its moves are the rows that the computer chose from.
    move: Move
    level: str
    store: str
    recording: Recording | None  # None if the move was made before this sitting, or by another client.
    read_once: Recording | None  # How the tables were read, where the lookup itself needed no statement.


def last_reply(session: Session) -> Reply | None:
    """After an undo it is the reply before. None if the computer has made no move in this game."""
    game, variant, tablebase = session.game, session.variant, session.engine.tablebase
    before = variant.boards_along(game.start, game.moves)[:-1]
    replies = [at for at, board in enumerate(before) if variant.turn(board) != game.side]
    if game.level is None or not replies:
        return None
    at = replies[-1]
    position = tablebase.position(variant, before[at])
    [move] = [move for move in position.moves if move.cell == game.moves[at]]
    recording = session.engine.behind_reply(game, at + 1)
    read_once = tablebase.quotient().reading if recording and not recording.statements else None
    return Reply(position, move, game.level, tablebase.require(variant).name, recording, read_once)
