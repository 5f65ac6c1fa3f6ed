"""Choosing the next game's variant, side and level."""

from tttdb.game.variants import VARIANTS, Grid, Notakto, Variant, other
from tttdb.ui.live.layout import Frame, around, within
from tttdb.ui.live.mode import Job, Mode
from tttdb.ui.live.playing import Playing
from tttdb.ui.sessions import Session
from tttdb.ui.text import Line, Look, echo, say

_KEYS = "up/down variant  left/right level  Tab side  Enter play  Esc back  q quit"
_HELP = "A variant is rows x columns, then k and the length of a line, then -misere if a line loses."
_LEVELS = {
    None: "you move for both sides",
    "random": "moves anywhere",
    "easy": "takes a win",
    "medium": "takes a win, and blocks yours",
    "hard": "also makes and avoids forks",
    "varied": "never errs, and its games differ",
    "perfect": "never errs, and always plays alike",
}
_NAME_WIDTH = max(map(len, VARIANTS))
_VARIANTS = list(VARIANTS.values())
_FEWEST_LISTED = 3


class Menu(Mode):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        tablebase = session.engine.tablebase
        self._levels = [*session.engine.levels, None]
        self._long_builds = {
            each for each in _VARIANTS if not tablebase.builds_itself(each) and not tablebase.is_built(each)
        }
        self.variant, self._side, self._level = session.variant, session.game.side, session.game.level

    def draw(self, frame: Frame) -> list[Line]:
        rows = [f"{each.name:{_NAME_WIDTH}}  {self._describe(each)}" for each in _VARIANTS]
        chosen = _VARIANTS.index(self.variant)
        news = []
        if max(len(f"> {row}") for row in rows) > frame.look.width:
            rows, news = list(VARIANTS), frame.wrap([self._describe(self.variant)])
        below = frame.footer(news, "", [_HELP], _KEYS)
        above = self._choices(frame, explained=True)
        if len(above) + _FEWEST_LISTED + len(below) > frame.height:
            above = self._choices(frame, explained=False)
        shown = range(len(rows))[around(chosen, max(frame.height - len(above) - len(below), 1), len(rows))]
        listed = [say(f"> {rows[at]}", "cursor") if at == chosen else say(f"  {rows[at]}") for at in shown]
        return [*above, *listed, *below]

    def step(self, down: int, right: int, look: Look) -> None:
        self.variant = _VARIANTS[(_VARIANTS.index(self.variant) + down) % len(_VARIANTS)]
        self._level = self._levels[within(self._levels.index(self._level) + right, len(self._levels))]

    def tab(self) -> None:
        self._side = other(self._side)

    def enter(self) -> Mode | Job:
        if self.variant in self._long_builds:
            return LongBuild(self)
        return self._play() if self.session.engine.tablebase.is_built(self.variant) else self.build_and_play

    def build_and_play(self) -> Mode:
        echo([say("Ctrl-C stops the build, and goes back.", "faint")])
        if self.variant in self._long_builds:
            self.session.build(self.variant)
        return self._play()

    def _play(self) -> Mode:
        self.session.choose(self.variant, self._side, self._level)
        return Playing(self.session)

    def _choices(self, frame: Frame, explained: bool) -> list[Line]:
        side = f"Side: {self.variant.side_label(self._side)}"
        level = f"Level: {self._level or 'two players'}"
        if not explained:
            return frame.wrap([side, level])
        return [
            *frame.wrap(["Choose the next game."], "strong"),
            *frame.wrap([f"{side} ({'you begin' if self._side == 'x' else 'you reply'})"]),
            *frame.wrap([f"{level} ({_LEVELS[self._level]})"]),
            *frame.wrap([f"Variant {_VARIANTS.index(self.variant) + 1} of {len(_VARIANTS)}:"]),
        ]

    def _describe(self, variant: Variant) -> str:
        return _character(variant) + (" (long build)" if variant in self._long_builds else "")


class LongBuild(Mode):
    """Says what a build would take, before it starts."""

    def __init__(self, menu: Menu) -> None:
        super().__init__(menu.session)
        self._menu = menu
        self._cost = menu.session.engine.tablebase.cost_of_packing(menu.variant)

    def draw(self, frame: Frame) -> list[Line]:
        news = frame.wrap([f"{self._menu.variant.name} is not built yet."], "strong")
        news += frame.wrap([self._cost, "If you stop it, the next build goes on from there."])
        return frame.footer(news, "", [], "Enter build it  Esc back  q quit")

    def step(self, down: int, right: int, look: Look) -> None:
        """There is nothing to move."""

    def enter(self) -> Job:
        return self._menu.build_and_play

    def back(self) -> Mode:
        return self._menu


def _character(variant: Variant) -> str:
    """What it is like to play, in a few words."""
    if isinstance(variant, Notakto):
        boards = "one board; a line" if variant.boards == 1 else f"{variant.boards} boards; the last line"
        return f"Both mark x on {boards} loses"
    if not isinstance(variant, Grid):
        return variant.rule
    if variant.misere:
        return f"Backwards: {variant.k} in a row loses"
    return f"{variant.k} in a row; {_pace(variant)}"


def _pace(variant: Variant) -> str:
    if variant.k == variant.rows == variant.cols == 3:
        return "the classic"
    if variant.k == 3:
        return "sharp, with forks everywhere"
    return "slow, as lines are easy to block" if variant.k == variant.cols else "room to plan a fork"
