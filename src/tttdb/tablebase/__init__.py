"""What every board is worth. Only this package knows how a variant is stored; `Tablebase` is the way in."""
