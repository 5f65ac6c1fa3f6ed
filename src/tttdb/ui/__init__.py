"""Drawing boards and talking to a player."""
