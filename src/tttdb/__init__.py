"""Tic-tac-toe whose engine is a database. Every submodule is private."""
