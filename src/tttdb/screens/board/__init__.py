"""The full-screen board. `layout` fits it to the room, `picture` draws it, and `view` is the widget."""

from tttdb.screens.board.view import BoardView

__all__ = ["BoardView"]
