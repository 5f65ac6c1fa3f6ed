"""The computer against itself. Nothing is stored."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from random import Random

from tttdb.game.levels import choose, choose_for_each
from tttdb.game.records import Move
from tttdb.game.variants import Variant
from tttdb.tablebase.tablebase import Tablebase

_GAMES_AT_ONCE = 1_000_000

Levels = Mapping[str, str]  # From a side to its level.


def one_game(tablebase: Tablebase, variant: Variant, levels: Levels, seed: int) -> tuple[list[Move], str]:
    """The moves, and the result."""
    moves: list[Move] = []
    position = tablebase.position(variant, variant.empty)
    while not (result := position.result_at(len(moves))):
        moves.append(choose(position, levels[variant.turn(position.board)], seed))
        position = tablebase.position(variant, moves[-1].board)
    return moves, result


def tally(tablebase: Tablebase, variant: Variant, levels: Levels, seed: int, games: int) -> Counter[str]:
    """How many games end in each result. The games advance in step, so each ply reads a board once."""
    results: Counter[str] = Counter()
    seeds = islice(_seeds(seed), games)
    longest = variant.last_ply or variant.cells  # Each of these plies is a share of a game, played or not.
    tablebase.require(variant)
    with tablebase.progress.track("Playing", "games", games) as advance:
        while batch := list(islice(seeds, _GAMES_AT_ONCE)):
            playing, ply = {variant.empty: batch}, 0
            while playing:
                next_ply = defaultdict(list)
                for position in tablebase.stream(variant, playing):
                    here = playing[position.board]
                    if result := position.result_at(ply):
                        results[result] += len(here)
                        advance(len(here) * (longest - ply) / longest)
                        continue
                    advance(len(here) / longest)
                    level = levels[variant.turn(position.board)]
                    for game, move in zip(here, choose_for_each(position, level, here), strict=True):
                        next_ply[move.board].append(game)
                playing, ply = next_ply, ply + 1
    return results


def _seeds(seed: int) -> Iterator[int]:
    """One for each game. The first is the run's own, so a run of one is the game that `one_game` shows."""
    yield seed
    more = Random(seed)
    while True:
        yield more.getrandbits(32)
