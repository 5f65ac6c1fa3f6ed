"""Finding the boards in a file: its text gives records, a sample of those a layout, and that the boards."""
