"""Solving games, with no I/O: grids in numpy, Notakto by its quotient, and any other as a graph."""
