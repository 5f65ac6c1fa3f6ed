"""The list of stored games."""

from tttdb.game.records import Game, verdict_for
from tttdb.game.variants import VARIANTS
from tttdb.ui.text import Line, say, table


def show_games(games: list[Game]) -> list[Line]:
    if not games:
        return [say("No games yet. `tttdb play` starts one.")]
    return table([("id", "started (UTC)", "variant", "side", "level", "result", "moves"), *map(_row, games)])


def _row(game: Game) -> tuple[object, ...]:
    names = VARIANTS[game.variant].short_side_name
    if game.result is None:
        result = "unfinished"
    elif game.level or game.result == "draw":
        result = verdict_for(game.side, game.result)
    else:
        result = f"{names(game.result)} won"
    side = names(game.side) if game.level else "both"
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
