"""Sentences that more than one screen needs."""

from tttdb.errors import either, printable
from tttdb.game.quotient import LOSING
from tttdb.game.records import Game, Move, Position
from tttdb.game.variants import VARIANTS, Variant, other
from tttdb.notation.variants import rule_of, side_name


def count(number: int, one: str, many: str | None = None) -> str:
    plural = many or f"{one}s"
    return f"{number:,} {one if number == 1 else plural}"


def prospect(move: Move) -> str:
    """Such as `wins in 3 plies`."""
    verb = {"win": "wins", "draw": "draws", "loss": "loses"}[move.verdict]
    if move.verdict == "draw" or move.plies_left is None:
        return verb
    return f"{verb} in {count(move.plies_left, 'ply', 'plies')}"


def hint_key(position: Position) -> list[str]:
    if not VARIANTS[position.variant].shares_mark:
        return ["W wins, D draws, L loses; the number is the plies left."]
    product = " * ".join(position.board_values)
    if len(position.board_values) > 1:
        product += f" = {position.value}"
    return [f"Value: {product}.", f"W wins: it leaves {either(LOSING)}. L loses."]


def result_sentence(variant: Variant, result: str) -> str:
    return "it is a draw" if result == "draw" else f"{side_name(variant, result)} wins"


def game_title(game: Game, reader: str) -> str:
    """`reader` is the account that is called "you"."""
    return f"Game {game.id}: {game.variant}. {_who_plays(game, reader)}. {rule_of(VARIANTS[game.variant])}"


def _who_plays(game: Game, reader: str) -> str:
    def has(account: str, side: str) -> str:
        subject = "You are" if account == reader else f"{printable(account)} is"
        return f"{subject} {side_name(VARIANTS[game.variant], side)}"

    if game.level:
        return f"{has(game.player, game.side)}, level {game.level}"
    if game.between_accounts:
        return f"{has(game.player, game.side)}. {has(str(game.rival), other(game.side))}"
    return "Two players" if game.player == reader else f"{printable(game.player)} has both sides"
