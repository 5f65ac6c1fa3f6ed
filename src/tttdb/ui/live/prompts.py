"""The sentences that name the live board's keys, for each kind of sitting."""

from tttdb.errors import InputError
from tttdb.ui.narration import opponent
from tttdb.ui.sessions import Duel, PuzzleSession, Session


def keys(session: Session) -> str:
    match session:
        case PuzzleSession():
            return "t hints  u try again  r give up  v 3D  n next puzzle  ? help  q quit"
        case Duel():
            return "t hints  r resign  v 3D  n rematch  ? help  q quit"
    return "t hints  u undo  v 3D  n new game  m menu  ? help  q quit"


def confirmations(session: Session) -> dict[str, str]:
    if isinstance(session, PuzzleSession):
        return {
            "new": "Press n again to skip this puzzle.",
            "resign": "Press r again to see the answer. It counts as a miss.",
        }
    return {
        "new": "Press n again for a new game. This one stays stored.",
        "resign": "Press r again to give this game up.",
    }


def what_next(session: Session) -> str:
    review = "r to review, " if session.game.moves else ""
    match session:
        case PuzzleSession():
            return "Press n for the next puzzle."
        case Duel() if session.offer:
            return f"Press n to accept the rematch that {opponent(session)} offers."
        case Duel():
            return (
                f"Press {review}n to offer a rematch."
                if session.game.result
                else "Press n to challenge again."
            )
    return f"Press {review}n to play again."


def check_offered(session: Session, command: str) -> None:
    """Refuse a command that the sitting does not offer now, and say what to do instead."""
    match session, command:
        case PuzzleSession(), "menu":
            raise InputError("Puzzles have no menu. To keep to one grid, run: tttdb puzzle --variant V")
        case PuzzleSession(), "review":
            raise InputError("A puzzle has no review. Press u to try it again.")
        case Duel(), "menu":
            raise InputError("The menu is for games at this keyboard. Here a rematch keeps the variant.")
        case Duel(), "new":
            session.refresh()
            if not session.game.over:
                raise InputError("A rematch comes after this game. Press r to resign it.")
