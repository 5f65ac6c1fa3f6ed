"""The full-screen game, on Textual: one file a screen. `app.py` runs them."""
