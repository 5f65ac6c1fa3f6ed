"""Reading what people write: boards, moves, options and files of boards."""
