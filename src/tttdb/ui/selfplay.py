"""Self-play, for a person: one game turn by turn, or a tally of many."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from tttdb.game.records import Move
from tttdb.game.variants import SIDES, Variant
from tttdb.notation.variants import short_side_name, side_name
from tttdb.study.selfplay import Levels
from tttdb.ui.board import Scene, draw
from tttdb.ui.text import Line, Look, Span, say
from tttdb.ui.words import count, result_sentence

_BAR = 24


def show_heading(variant: Variant, levels: Levels, seed: int) -> list[Line]:
    players = ", ".join(f"{side_name(variant, side)} is {levels[side]}" for side in SIDES)
    return [say(f"{variant.name}: {players}. Seed {seed}.", "strong")]


def show_game(variant: Variant, moves: list[Move], result: str, look: Look) -> list[Line]:
    lines: list[Line] = []
    bitboards = dict.fromkeys(SIDES, 0)
    for ply, move in enumerate(moves):
        side = SIDES[ply % 2]
        bitboards[side] |= 1 << variant.cells - move.cell
        lines += [[], say(f"{ply + 1}. {side_name(variant, side)} plays {variant.cell_name(move.cell)}")]
        lines += draw(Scene(variant, move.board, move.cell), look)
    lines += [[], say(f"Result: {result_sentence(variant, result)}.", "strong")]
    return lines + [
        say(f"{_label(variant, side, 'o')} {bitboards[side]:0{variant.cells}b}") for side in SIDES
    ]


def show_tally(
    variant: Variant, results: Counter[str], odds: Mapping[str, Fraction], look: Look
) -> list[Line]:
    games = results.total()
    lines = [say(count(games, "game"))]
    for result in (*SIDES, "draw"):
        share = results[result] / games
        figures = (
            f"{_label(variant, result, 'o', 'draw')}  {results[result]:{len(f'{games:,}')},}  {share:6.1%}  "
        )
        line = [
            Span(figures),
            Span((("█" if look.unicode else "#") * round(share * _BAR)).ljust(_BAR), result),
        ]
        if odds:
            exact = odds[result]
            line.append(
                Span(f"  exact {float(exact):5.1%}" + (f" = {exact}" if len(str(exact)) < 20 else ""))
            )
        lines.append(line)
    return lines


def _label(variant: Variant, name: str, *as_wide_as: str) -> str:
    texts = [short_side_name(variant, each) if each in SIDES else each for each in (name, *as_wide_as)]
    return texts[0].ljust(max(map(len, texts)))
