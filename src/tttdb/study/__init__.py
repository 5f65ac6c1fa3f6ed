"""What reads an engine and returns plain results."""
