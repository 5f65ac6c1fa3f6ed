"""The game itself: pure functions and values, with no I/O."""
