"""The lists behind the home screen: past games, standings and open challenges."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from tttdb.errors import InputError, printable
from tttdb.game.records import Game, verdict_for
from tttdb.game.variants import VARIANTS, other
from tttdb.play.games import open_challenges, page_of_games, read_game
from tttdb.screens.menus import MenuScreen, Rows
from tttdb.screens.new_game import NewGameScreen
from tttdb.screens.widgets import Keys
from tttdb.study.standings import read_standings

PAGE = 100  # The most games that are read at once.
_LONGEST_NAME = 16
_SHEET_WIDTH, _WIDEST_GAP = 72, 6
_REREAD_SECONDS = 1.0


class _Row(NamedTuple):
    """A row of one cell runs across the columns."""

    cells: Sequence[str | Content]
    choice: Callable[[], Awaitable[object]] | None = None


class _ListScreen(MenuScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "open", priority=True),
        Binding("h,left", "back", show=False),
    ]
    heading: ClassVar[str]
    columns: ClassVar[Sequence[str]]  # The weightiest first, as a narrow window leaves out the last.
    if_empty: ClassVar[str] = ""

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[_Row] = []

    def read(self) -> list[_Row]:
        """On the database thread."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical(id="sheet"):
            yield Static(self.heading, id="heading")
            yield Static(id="columns")
            yield Rows()
            yield Static("Reading.", id="note")
        yield Keys()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        opens_nothing = action == "open" and not any(row.choice for row in self._rows)
        return not opens_nothing and super().check_action(action, parameters)

    def on_resize(self) -> None:
        self._draw(self.query_one(Rows).highlighted or 0)

    def on_screen_resume(self) -> None:
        self.start(partial(self.show_rows, self.query_one(Rows).highlighted or 0))

    def on_option_list_option_selected(self, event: Rows.OptionSelected) -> None:
        if choice := self._rows[event.option_index].choice:
            self.attempt(choice)

    def action_open(self) -> None:
        self.query_one(Rows).action_select()

    async def show_rows(self, cursor: int) -> None:
        self._rows = await self.app.call(self.read)
        self._draw(cursor)
        self.tell("" if self._rows else self.if_empty)

    def _draw(self, cursor: int) -> None:
        table = [[Content.assemble(cell) for cell in row.cells] for row in [_Row(self.columns), *self._rows]]
        full_rows = [row for row in table if len(row) > 1]
        widths = [max(cell.cell_length for cell in column) for column in zip(*full_rows, strict=True)]
        while len(widths) > 1 and sum(width + 2 for width in widths) > self.size.width:
            widths.pop()
        spare = min(self.size.width, _SHEET_WIDTH) - sum(width + 2 for width in widths)
        gap = " " * (2 + min(max(spare, 0) // len(widths), _WIDEST_GAP - 2))
        heading, *lines = (Content(gap).join(_padded(row, widths)) for row in table)
        self.query_one("#columns", Static).update(heading if lines else "")
        self.query_one(Rows).show(lines, cursor)


class GamesScreen(_ListScreen):
    heading = "Past games"
    columns = "result", "game", "against", "as", "started", "id"
    if_empty = "You have played no game yet."

    def __init__(self) -> None:
        super().__init__()
        # For each page down to this one, the id before which it begins.
        self._pages: list[int | None] = [None]

    def read(self) -> list[_Row]:
        games = page_of_games(self.app.engine.db, PAGE + 1, self._pages[-1])
        rows = [self._row(game) for game in games[:PAGE]]
        if len(self._pages) > 1:
            rows.insert(0, _Row(["Newer games"], partial(self._turn, self._pages[:-1])))
        if len(games) > PAGE:
            rows.append(_Row(["Older games"], partial(self._turn, [*self._pages, games[PAGE - 1].id])))
        return rows

    async def _turn(self, pages: list[int | None]) -> None:
        self._pages = pages
        await self.show_rows(cursor=0)

    async def _open(self, game_id: int) -> None:
        game = await self.app.call(read_game, self.app.engine.db, game_id)  # It may have gone on elsewhere.
        if not game.over:
            await self.resume(game)
        elif game.moves:
            await self.prepare(game)
            self.app.review(game)
        else:
            raise InputError("That game has no moves to review.")

    def _row(self, game: Game) -> _Row:
        account, variant = self.app.engine.db.player, VARIANTS[game.variant]
        has_one_side = game.level or game.between_accounts or game.challenge == "open"
        side = game.side_of(account) if has_one_side else None
        if not game.result:
            result = Content("waiting" if game.challenge == "open" else "unfinished")
        elif side or game.result == "draw":
            verdict = verdict_for(side or game.side, game.result)
            result = Content.styled(verdict, f"${verdict}")
        else:
            result = Content(f"{variant.side_label(game.result)} won")
        played_as = variant.side_label(side) if side else "both"
        cells = result, game.variant, opponent(game, account), played_as, _started(game), str(game.id)
        return _Row(cells, partial(self._open, game.id))


class StandingsScreen(_ListScreen):
    heading = "Standings: wins, draws and losses"
    columns = "player", "game", "against", "W-D-L"
    if_empty = "No fair game has been finished yet. A win or a draw counts only without hints and undos."

    def read(self) -> list[_Row]:
        db, rows = self.app.engine.db, []
        for player, variant, against, wins, draws, losses in read_standings(db, None):
            name = Content.styled(_name(player), "bold" if player == db.player else "")
            rows.append(_Row((name, variant, against, f"{wins}-{draws}-{losses}")))
        return rows


class ChallengesScreen(_ListScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("n", "challenge", "new")]
    heading = "Open challenges"
    columns = "from", "game", "you play", "to", "made"
    if_empty = "Nobody is waiting. Press n to make a challenge."

    def __init__(self) -> None:
        super().__init__()
        self._games: list[Game] = []

    def on_mount(self) -> None:
        self.set_interval(_REREAD_SECONDS, self._look_again)

    def read(self) -> list[_Row]:
        self._games = open_challenges(self.app.engine.db, PAGE)[::-1]  # A new one moves no other row.
        return list(map(self._row, self._games))

    def action_challenge(self) -> None:
        self.app.push_screen(NewGameScreen(challenge=True))

    def _look_again(self) -> None:
        async def look() -> None:
            if (await self.app.call(open_challenges, self.app.engine.db, PAGE))[::-1] != self._games:
                self.on_screen_resume()

        if self.is_current and not self.busy:
            self.start(look, group="looking")

    async def _join(self, game: Game) -> None:
        await self.prepare(game)
        await self.resume(await self.app.call(self.app.engine.join, game.id))

    def _row(self, game: Game) -> _Row:
        """An account may join its own challenge from another terminal, but not where it waits for it."""
        account, session = self.app.engine.db.player, self.app.session
        waits_here = game.rival not in (None, account) or (session and session.game.id == game.id)
        side = VARIANTS[game.variant].side_label(game.side if waits_here else other(game.side))
        maker = "you" if waits_here else _name(game.player)
        cells = maker, game.variant, side, _name(game.rival or "anyone"), _started(game)
        return _Row(cells, partial(self.resume if waits_here else self._join, game))


def opponent(game: Game, account: str) -> str:
    if game.level:
        return game.level
    return _name(game.opponent_of(account) or "anyone") if game.challenge else "two players"


def _name(account: str) -> str:
    name = printable(account)
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 2]}.."


def _started(game: Game) -> str:
    return f"{game.started_at.astimezone():%Y-%m-%d %H:%M}"


def _padded(row: list[Content], widths: list[int]) -> list[Content]:
    return [
        cell.pad_right(max(width - cell.cell_length, 0)) for cell, width in zip(row, widths, strict=False)
    ]
