"""What has been built."""

from tttdb.game.records import Summary
from tttdb.game.variants import Variant
from tttdb.ui.words import result_sentence


def describe_build(variant: Variant, summary: Summary) -> str:
    result = result_sentence(variant, summary.outcome)
    return f"Built {variant.name}: {summary.positions:,} boards. With perfect play {result}."
