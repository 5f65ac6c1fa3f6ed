"""The engine for MySQL: the game lives in the stored procedures, and this only calls them.

When a connection is lost, the last call may or may not have been carried out. Each change therefore has
a second form, for after reconnecting, which finds out. That costs nothing while the connection holds.
"""

from collections.abc import Callable

from tttdb.errors import DatabaseError, StaleGameError
from tttdb.game.records import Game, Setup
from tttdb.play.engine import Engine, check_unchanged, ply_after_undo
from tttdb.play.games import read_game

_NO_ROUTINE = {1305, 1370}  # It does not exist, or was not among those granted.
# The lock makes this wait for a game that the lost connection has yet to commit.
_STARTED_SINCE = """
    SELECT id FROM games
    WHERE player = %s AND id > %s AND variant = %s AND side = %s AND level <=> %s AND start = %s AND seed = %s
    ORDER BY id LIMIT 1 LOCK IN SHARE MODE"""


class ProcedureEngine(Engine):
    def start(self, setup: Setup) -> Game:
        db, choices = self.db, (setup.variant.name, setup.side, setup.level)

        def prepare() -> int:
            self.tablebase.require(setup.variant)
            return db.run("SELECT MAX(id) FROM games WHERE player = %s", (db.player,)).scalar() or 0

        def start() -> Game:
            opponent = "computer" if setup.level else "human"
            db.run(
                "CALL game_start(%s, %s, %s, %s, %s, %s, @tttdb_started)",
                (*choices, opponent, setup.start, setup.seed),
            )
            return read_game(db, db.run("SELECT @tttdb_started").scalar_one())

        def start_unless_started() -> Game:
            started = db.run(_STARTED_SINCE, (db.player, newest, *choices, setup.start, setup.seed)).scalar()
            return read_game(db, started) if started else start()

        newest = db.retrying(prepare)
        return db.retrying(start, again=start_unless_started)

    def move(self, game: Game, cell: int) -> Game:
        def made(now: Game) -> bool:
            return now.moves[: game.ply + 1] == (*game.moves, cell)

        return self._change(game, "game_move", (cell,), made)

    def undo(self, game: Game) -> Game:
        def made(now: Game) -> bool:
            return now.ply == ply_after_undo(game) and now.moves == game.moves[: now.ply]

        return self._change(game, "game_undo", (), made)

    def _change(self, seen: Game, routine: str, rest: tuple[int, ...], made: Callable[[Game], bool]) -> Game:
        """`made` says whether a game shows the change."""

        def change() -> Game:
            self._call(seen, routine, rest)
            return read_game(self.db, seen.id)

        def change_unless_made() -> Game:
            try:
                return change()  # Had the lost call been carried out, this one would be stale.
            except StaleGameError:
                if made(now := read_game(self.db, seen.id)):
                    return now
                raise

        return self.db.retrying(change, again=change_unless_made)

    def _call(self, seen: Game, routine: str, rest: tuple[int, ...]) -> None:
        arguments = "%s, %s" + ", %s" * len(rest)
        try:
            self.db.run(f"CALL {routine}_from({arguments})", (seen.id, seen.board, *rest))
        except StaleGameError:
            check_unchanged(seen, read_game(self.db, seen.id))  # Its refusal also names the plies.
            raise
        except DatabaseError as error:
            if error.number not in _NO_ROUTINE:
                raise
            # The first release's routines compare only the ply, and a player may be unable to upgrade them.
            check_unchanged(seen, read_game(self.db, seen.id))
            self.db.run(f"CALL {routine}({arguments})", (seen.id, seen.ply, *rest))
