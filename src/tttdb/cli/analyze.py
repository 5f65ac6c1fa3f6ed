import re

import click

from tttdb.cli import options

_NO_MARK = "[ac-np-wyz]"  # Any letter but x, o, and b for a blank.
_MISTYPED_OPTION = re.compile(rf"--?{_NO_MARK}[a-z-]*(=.*)?|--?[a-z]+{_NO_MARK}[a-z]*")
_FEWEST_ROWS = 3
_WIDEST_ROW = 5


# A board may begin with a dash, so what is not a known option is taken as a board.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("boards", metavar="[BOARD]...", nargs=-1)
@click.option(
    "--file", "path", type=click.Path(), help="Read boards from a text, CSV, JSON or ARFF file; - is stdin."
)
@options.variant
@click.option("--turn", metavar="x|o", help="Whose turn it is, where the counts are equal. Default: x.")
@options.marks
@options.file_format
@options.column
@options.turn_column
@click.option(
    "--moves", metavar="MOVES", help="A game as its moves, as in 'b2 a1 9'. With --file, their column."
)
@click.option("--zero-based", is_flag=True, help="The numbers in --moves count from 0.")
@options.as_json
@options.db
def analyze(
    boards: tuple[str, ...],
    path: str | None,
    variant: str | None,
    turn: str | None,
    marks: str | None,
    file_format: str | None,
    column: str | None,
    turn_column: str | None,
    moves: str | None,
    zero_based: bool,
    as_json: bool,
    db: str | None,
) -> None:
    """Show every move's verdict, and the best line of play.

    Write a board almost any way: rows, grids, lists, 1/-1/0. Its size gives the variant.

    \b
    Examples:
      tttdb analyze x.o/.x./...
      tttdb analyze --moves 'b2 a1 c3'
      tttdb analyze --file boards.csv --json
    """
    from tttdb.notation.files.boards import read_rows
    from tttdb.notation.marks import read_marks
    from tttdb.notation.options import read_side
    from tttdb.notation.question import Question
    from tttdb.notation.variants import read_variant
    from tttdb.ui.answers import AnswerPrinter

    for word in boards:
        if _MISTYPED_OPTION.fullmatch(word):
            raise click.NoSuchOption(word, ctx=click.get_current_context())
    if bool(boards) == (path is not None or moves is not None):
        raise click.UsageError("Give either boards, such as x___o____, or --moves, or --file.")
    if column is not None and (path is None or moves is not None):
        raise click.UsageError("--column needs --file, and cannot go with --moves.")
    if path is None and (file_format or turn_column):
        raise click.UsageError("--format and --turn-column need --file.")
    if zero_based and moves is None:
        raise click.UsageError("--zero-based needs --moves.")
    if _is_one_unquoted_board(boards):
        boards = (" ".join(boards),)
    defaults = Question(
        "",
        variant and read_variant(variant).name,
        turn and read_side(turn),
        None if marks is None else read_marks(marks),
        as_moves=moves is not None,
        zero_based=zero_based,
    )

    with options.connect(db) as engine:
        printer = AnswerPrinter(engine.tablebase, as_json)
        if path is None:
            printer.print_boards([defaults.about(board) for board in boards or [moves or ""]])
        else:
            with options.open_input(path) as stream:
                rows = read_rows(stream, defaults, printer.tell, column or moves, file_format, turn_column)
                printer.print_rows(rows)
    click.get_current_context().exit(printer.status)


def _is_one_unquoted_board(words: tuple[str, ...]) -> bool:
    """Whether the shell has split a board into its cells or rows."""
    return len(words) >= _FEWEST_ROWS and max(map(len, words)) <= _WIDEST_ROW
