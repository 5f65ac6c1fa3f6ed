"""The coach's words."""

from tttdb.errors import either
from tttdb.game.records import Game, Step
from tttdb.game.variants import SIDES, VARIANTS, Variant
from tttdb.notation.variants import short_side_name
from tttdb.ui.board import Scene, draw
from tttdb.ui.text import Line, Look, Span, say
from tttdb.ui.words import count, game_title, result_sentence


def show_review(game: Game, steps: list[Step], look: Look, reader: str) -> list[Line]:
    variant = VARIANTS[game.variant]
    lines = [say(game_title(game, reader), "strong"), [], *_list_steps(variant, steps)]
    mistakes = [step for step in steps if step.threw_away]
    for step in mistakes:
        if step.side == game.side or not game.level:
            scene = Scene(variant, step.before.board, hints=step.before, cursor=step.move.cell)
            lines += [
                [],
                say(f"Before move {step.ply}, with the move played in brackets:"),
                *draw(scene, look),
            ]
    last = game.moves[-1] if game.moves else None
    how = " by resignation" if game.resigned else ""
    ending = (
        f"Result: {result_sentence(variant, game.result)}{how}." if game.result else "The game is unfinished."
    )
    summary = say(f"{ending} {count(len(mistakes), 'mistake')}.", "strong")
    return [*lines, [], say("The last board:"), *draw(Scene(variant, game.board, last), look), [], summary]


def _list_steps(variant: Variant, steps: list[Step]) -> list[Line]:
    width = max(len(short_side_name(variant, side)) for side in SIDES)
    lines = []
    for step in steps:
        side = short_side_name(variant, step.side).ljust(width)
        line = say(f"{step.ply:2}. {side} {variant.cell_name(step.move.cell)}")
        if step.threw_away:
            line += [
                Span(" ?? " if step.move.verdict == "loss" else " ?  ", "loss"),
                Span(_regret(variant, step)),
            ]
        lines.append(line)
    return lines


def losing_move_sentence(variant: Variant, step: Step | None) -> str:
    if step is None:
        return "No move lost it: the game was lost from the start."
    cell = variant.cell_name(step.move.cell)
    return f"The losing move was {cell} (move {step.ply}); {_instead(variant, step)}"


def _regret(variant: Variant, step: Step) -> str:
    return f"throws away a {step.threw_away}; {_instead(variant, step)}"


def _instead(variant: Variant, step: Step) -> str:
    verb = "won" if step.threw_away == "win" else "drawn"
    return f"{either(map(variant.cell_name, step.better))} would have {verb}."
