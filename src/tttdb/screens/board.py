"""The board as a widget."""

from rich.text import Text
from textual.events import Click
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from tttdb.ui.board import Scene, boards_across, draw
from tttdb.ui.text import Line, Look, plain, width_of


class BoardView(Widget):
    ALLOW_SELECT = False

    scene: reactive[Scene | None] = reactive(None)
    three_d = reactive(False)

    class Clicked(Message):
        def __init__(self, cell: int) -> None:
            super().__init__()
            self.cell = cell

    @property
    def fits_3d(self) -> bool:
        lines = self._lines(three_d=True)
        return len(lines) <= self.size.height and max(map(width_of, lines), default=0) <= self.size.width

    def step(self, cell: int, down: int, right: int) -> int:
        """At a board's edge the cursor crosses to the board drawn beyond, if there is one."""
        assert self.scene
        variant = self.scene.variant
        number, row, col = variant.locate(cell)
        boards_down, row = divmod(row - 1 + down, variant.rows)
        boards_right, col = divmod(col - 1 + right, variant.cols)
        number += boards_down * boards_across(variant, Look(self.size.width)) + boards_right
        return variant.cell(number, row + 1, col + 1) if 1 <= number <= variant.boards else cell

    def render(self) -> Text:
        return Text("\n".join(map(plain, self._lines(self.three_d and self.fits_3d))), no_wrap=True)

    def on_click(self, event: Click) -> None:
        for line in self._lines(self.three_d and self.fits_3d)[event.y : event.y + 1]:
            cells = [span.cell for span in line for _ in span.text]
            if event.x < len(cells) and (cell := cells[event.x]):
                self.post_message(self.Clicked(cell))

    def _lines(self, three_d: bool) -> list[Line]:
        return draw(self.scene, Look(self.size.width, three_d=three_d)) if self.scene else []
