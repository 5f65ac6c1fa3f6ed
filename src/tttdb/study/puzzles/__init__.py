"""Puzzles: finding them, choosing an account's next one, and keeping its record."""
