"""Getting in to a server. Start at `login.py`."""
