"""Solving games, with no I/O: grids in numpy, and Notakto by its quotient."""
