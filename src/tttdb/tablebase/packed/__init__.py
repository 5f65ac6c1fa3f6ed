"""A grid stored as compressed blocks: reading them, writing them, and what that takes."""
