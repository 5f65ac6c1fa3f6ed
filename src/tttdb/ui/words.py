"""Sentences that more than one screen needs."""

from collections.abc import Iterable

from tttdb.game.records import Game, Move, Position
from tttdb.game.variants import VARIANTS, Variant


def count(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def either(names: Iterable[str], most: int = 6) -> str:
    """Such as `a1, b2 or c3`. A long list is cut short."""
    *some, last = names
    if len(some) >= most:
        return f"{', '.join(some[: most - 1])} or {len(some) + 2 - most} others"
    return f"{', '.join(some)} or {last}" if some else last


def prospect(move: Move) -> str:
    """Such as `wins in 3 plies`."""
    verb = {"win": "wins", "draw": "draws", "loss": "loses"}[move.verdict]
    if move.verdict == "draw" or move.plies_left is None:
        return verb
    return f"{verb} in {count(move.plies_left, 'ply', 'plies')}"


def how_to_move(variant: Variant) -> str:
    centre = variant.cell(1, 2, 2)
    return f"Type a cell: its number ({centre}), its name (b2), or its row and column (2 2)."


def hint_key(position: Position) -> list[str]:
    return ["W wins, D draws, L loses; the number is the plies left."]


def result_sentence(variant: Variant, result: str) -> str:
    return "it is a draw" if result == "draw" else f"{variant.side_name(result)} wins"


def game_title(game: Game) -> str:
    variant = VARIANTS[game.variant]
    who = f"You are {variant.side_name(game.side)}, level {game.level}" if game.level else "Two players"
    return f"Game {game.id}: {game.variant}. {who}. {variant.rule}"
