"""What has been built."""

from tttdb.game.solution import Summary
from tttdb.game.variants import Variant


def describe_build(variant: Variant, summary: Summary) -> str:
    result = "it is a draw" if summary.outcome == "draw" else f"{variant.side_name(summary.outcome)} wins"
    return f"Built {variant.name}: {summary.positions:,} rows. With perfect play {result}."
