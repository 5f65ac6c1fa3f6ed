"""What has been built."""

from tttdb.game.records import Summary
from tttdb.game.variants import Variant
from tttdb.notation.variants import short_side_name
from tttdb.tablebase.tablebase import Listing
from tttdb.ui.text import Line, table
from tttdb.ui.words import result_sentence


def describe_build(variant: Variant, summary: Summary) -> str:
    result = result_sentence(variant, summary.outcome)
    return f"Built {variant.name}: {summary.positions:,} boards. With perfect play {result}."


def describe_drop(variant: Variant) -> str:
    what = "Notakto, on any number of boards," if variant.shares_mark else variant.name
    return f"{what} now has no rows. Its games are kept."


def show_survey(survey: list[Listing]) -> list[Line]:
    rows = [
        (
            variant.name,
            f"{summary.positions:>10,}",
            "draw" if summary.outcome == "draw" else short_side_name(variant, summary.outcome),
            "yes" if built else "no",
        )
        for variant, summary, built in survey
    ]
    return table([("variant", f"{'rows':>10}", "who wins", "built"), *rows])
