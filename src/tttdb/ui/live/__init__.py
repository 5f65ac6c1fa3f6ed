"""The live board. `application` takes the keys, and hands them to a mode: playing, reviewing or the menu."""

from tttdb.ui.live.application import LiveBoard

__all__ = ["LiveBoard"]
