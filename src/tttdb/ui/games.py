"""The list of stored games."""

from collections import Counter
from itertools import product

from tttdb.game.levels import SIGHT
from tttdb.game.records import VERDICT_ORDER, Game, verdict_for
from tttdb.game.variants import VARIANTS
from tttdb.notation.variants import short_side_name
from tttdb.ui.text import Line, say, table


def show_games(games: list[Game]) -> list[Line]:
    if not games:
        return [say("No games yet. `tttdb play` starts one.")]
    games_table = table(
        [("id", "started (UTC)", "variant", "side", "level", "result", "moves"), *map(_row, games)]
    )
    return [*games_table, *_record(games)]


def _record(games: list[Game]) -> list[Line]:
    """Wins, draws and losses against the computer, by variant and level."""
    tally = Counter(
        (game.variant, game.level, verdict_for(game.side, game.result))
        for game in games
        if game.level and game.result
    )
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
