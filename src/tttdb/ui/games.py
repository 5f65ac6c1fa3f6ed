"""The list of stored games."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, product

from tttdb.game.levels import SIGHT
from tttdb.game.records import VERDICT_ORDER, Game, verdict_for
from tttdb.game.variants import VARIANTS
from tttdb.notation.variants import short_side_name
from tttdb.ui.text import Line, aligned, column_widths, say, table

_HEADING = ("id", "started (UTC)", "variant", "side", "level", "result", "moves")
_BATCH = 1000

# How many games had each variant, level and verdict.
_Tally = Counter[tuple[str, str, str]]


def show_games(games: Iterator[Game]) -> Iterator[list[Line]]:
    """The list, some lines at a time, and then the record of the games in it."""
    batch = list(islice(games, _BATCH))
    if not batch:
        yield [say("No games yet. `tttdb play` starts one.")]
        return
    widths = column_widths([_HEADING, *map(_row, batch)])
    if len(batch) == _BATCH:  # The rest are not read yet, so leave room for whatever they may hold.
        widest = ("", "", max(VARIANTS, key=len), "second", max(SIGHT, key=len), "unfinished", "")
        widths = list(map(max, widths, map(len, widest)))

    yield [say(aligned(_HEADING, widths), "strong")]
    tally: _Tally = Counter()
    while batch:
        yield [say(aligned(_row(game), widths)) for game in batch]
        tally.update(
            (game.variant, game.level, verdict_for(game.side, game.result))
            for game in batch
            if game.level and game.result
        )
        batch = list(islice(games, _BATCH))
    yield _record(tally)


def _record(tally: _Tally) -> list[Line]:
    """Wins, draws and losses against the computer, by variant and level."""
    rows = []
    for variant, level in product(VARIANTS, SIGHT):
        counts = [tally[variant, level, verdict] for verdict in VERDICT_ORDER]
        if any(counts):
            rows.append((variant, level, *counts))
    if not rows:
        return []
    return [[], *table([("variant", "level", "wins", "draws", "losses"), *rows])]


def _row(game: Game) -> tuple[object, ...]:
    variant = VARIANTS[game.variant]
    if game.result is None:
        result = "unfinished"
    elif game.level or game.result == "draw":
        result = verdict_for(game.side, game.result)
    else:
        result = f"{short_side_name(variant, game.result)} won"
    side = short_side_name(variant, game.side) if game.level else "both"
    moves = " ".join(map(str, game.moves))
    return (
        game.id,
        f"{game.started_at:%Y-%m-%d %H:%M}",
        game.variant,
        side,
        game.level or "human",
        result,
        moves,
    )
