"""A sitting with a person at another terminal, or in the mysql client."""

from tttdb.errors import InputError, printable
from tttdb.game.records import Game
from tttdb.play.engine import Engine
from tttdb.play.games import read_game
from tttdb.ui.session import Session


class Duel(Session):
    keys = "t hints  r resign  v 3D  n rematch  ? help  q quit"
    commands = "Or type hint, resign, help or quit."

    def __init__(self, engine: Engine, game: Game, hints: bool) -> None:
        self._offer: int | None = None  # The other person's challenge to a rematch.
        self._last_played: Game | None = None  # The game of which this one is the rematch.
        super().__init__(engine, game, hints)

    @property
    def side(self) -> str | None:
        """None where one account has both sides, and this terminal has taken neither."""
        return self._sides[self.game.id]

    @property
    def waiting(self) -> bool:
        if self.game.over:
            return False
        return self.game.challenge == "open" or self.side not in (None, self.game.turn)

    def refresh(self) -> bool:
        before = self.game, self._offer
        if (now := read_game(self._engine.db, self.game.id)) != self.game:
            self._show(now)
        if self._last_played and self.game.challenge == "open":
            self._settle_crossed_offers(self._last_played)
        self._offer = self._engine.offered_rematch(self.game) if self.game.result else None
        return (self.game, self._offer) != before

    def play(self, cell: int) -> None:
        if self.waiting:
            self.refresh()
        if self.waiting:
            raise InputError("It is not your turn yet.")
        super().play(cell)

    def new_game(self) -> None:
        """Accept the other person's offer of a rematch, or make one."""
        self.refresh()
        if not self.game.over:
            raise InputError("A rematch comes after this game. Press r to resign it.")
        game = self.game
        self._show(self._engine.join(self._offer) if self._offer else self._engine.rematch(game))
        self._last_played = game if game.result else None
        self._offer = None

    def check_may_choose(self) -> None:
        raise InputError("The menu is for games at this keyboard. Here a rematch keeps the variant.")

    def play_on(self, board: str) -> Session:
        """The computer takes the other person's place, for the rest of the sitting."""
        game = self._store(self.variant, self.side or self.game.side, "varied", board)
        alone = Session(self._engine, game, self.hints, self._start)
        alone.record_hint()
        return alone

    def title(self) -> str:
        who = f"You are {self.variant.side_name(self.side)}" if self.side else "You play both sides"
        if self.game.between_accounts:
            who += f", against {self._opponent}"
        return f"Game {self.game.id}: {self.game.variant}. {who}. {self.variant.rule}"

    def invitation(self) -> list[str]:
        if self.game.challenge != "open":
            return []
        address = self._engine.db.address
        if address.dialect == "sqlite":
            return ["To join, in another terminal:", f"tttdb play --join {self.game.id}{address.option}"]
        # This account's URL would log the other person in under its name.
        in_common = address.option if address.option == " --db local" else ""
        return [
            f"To join, with their own --db or $TTTDB_URL for {address.name}:",
            f"tttdb play --join {self.game.id}{in_common}",
            f"Or in the mysql client: CALL join_game({self.game.id});",
        ]

    def to_move(self) -> str:
        if self.game.challenge == "open":
            return f"Waiting for {self._opponent} to join"
        if self.waiting:
            return f"Waiting for {self._opponent} to move"
        return "Your move" if self.side else super().to_move()

    def ending(self) -> list[str]:
        if self.game.challenge == "withdrawn":
            return ["The challenge is withdrawn."]
        return super().ending()

    def what_next(self) -> str:
        if self._offer:
            return f"Press n to accept the rematch that {self._opponent} offers."
        if self.game.result:
            return f"Press {self._review_key()}n to offer a rematch."
        return "Press n to challenge again."

    def score(self) -> str:
        if self.side is None or not self.game.result:
            return ""
        return self._score_against(self._opponent)

    @property
    def resumable(self) -> bool:
        return not self.game.over

    @property
    def _opponent(self) -> str:
        if self.game.between_accounts:
            return printable(str(self.game.opponent_of(self._engine.db.player)))
        return "anyone" if self.game.rival is None else "the other player"

    def _resume_command(self) -> str:
        command = super()._resume_command()
        if self.side is None or self.game.between_accounts:
            return command
        return f"{command} --as {self.variant.side_label(self.side)}"

    def _subject(self, side: str) -> str:
        if side == self.side:
            return "You"
        return self._opponent if self.game.between_accounts else super()._subject(side)

    def _settle_crossed_offers(self, played: Game) -> None:
        """If both people offered a rematch at once, the later offer gives way."""
        offer = self._engine.offered_rematch(played)
        if offer and offer < self.game.id:
            self._engine.resign(self.game)
            self._show(self._engine.join(offer))
