"""Finding the boards in a file."""
