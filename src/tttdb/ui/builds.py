"""What has been built."""

from tttdb.game.solution import Summary
from tttdb.game.variants import Variant
from tttdb.ui.words import result_sentence


def describe_build(variant: Variant, summary: Summary) -> str:
    result = result_sentence(variant, summary.outcome)
    return f"Built {variant.name}: {summary.positions:,} rows. With perfect play {result}."
