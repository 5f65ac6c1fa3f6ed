import click

from tttdb.cli import options
from tttdb.errors import InputError


@click.command()
@click.argument("path", metavar="FILE", type=click.Path())
@options.variant
@options.marks
@options.file_format
@options.column
@options.turn_column
@click.option("--move-column", metavar="NAME|ROW,COL", help="The file's column with the move, or its two.")
@click.option("--zero-based", is_flag=True, help="The moves' numbers count from 0.")
@options.as_json
@options.db
def score(
    path: str,
    variant: str | None,
    marks: str | None,
    file_format: str | None,
    column: str | None,
    turn_column: str | None,
    move_column: str | None,
    zero_based: bool,
    as_json: bool,
    db: str | None,
) -> None:
    """Grade a model's moves against perfect play.

    FILE is a CSV, ARFF or JSON table of boards, with the predicted moves in a `move` column; - is stdin.

    \b
    Examples:
      tttdb score predictions.csv
      tttdb score predictions.jsonl --variant 5x5k4 --zero-based --json
    """
    from tttdb.notation.files.boards import read_rows
    from tttdb.notation.marks import read_marks
    from tttdb.notation.question import Question
    from tttdb.notation.variants import read_variant
    from tttdb.study.score import score_rows
    from tttdb.ui.score import score_json, show_score
    from tttdb.ui.text import echo, terminal_look

    defaults = Question(
        "", variant and read_variant(variant).name, marks=None if marks is None else read_marks(marks)
    )
    with options.open_input(path) as stream, options.connect(db) as engine:
        rows = read_rows(stream, defaults, _tell, column, file_format, turn_column)
        result = score_rows(engine.tablebase, rows, zero_based, _tell, move_column)
    if result.is_empty:
        raise InputError("The file holds no boards.")
    if result.names_cell_zero and not zero_based:
        _tell("Some moves are 0, which is off the board. If cells count from 0, add --zero-based.")
    if as_json:
        click.echo(score_json(result))
    else:
        echo(show_score(result, terminal_look(), zero_based))
    click.get_current_context().exit(2 if result.unread else 0)


def _tell(note: str) -> None:
    click.echo(note, err=True)
