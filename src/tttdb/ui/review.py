"""The coach's words."""

from tttdb.errors import either
from tttdb.game.records import Game, Step
from tttdb.game.tactics import better_timed
from tttdb.game.variants import SIDES, VARIANTS, Variant
from tttdb.study.review import Lesson
from tttdb.ui.board import Scene, draw
from tttdb.ui.reasons import draw_lesson, lesson_sentence
from tttdb.ui.text import Line, Look, Span, say
from tttdb.ui.words import count, game_title, result_sentence


def show_review(game: Game, steps: list[Step], lessons: list[Lesson], look: Look, reader: str) -> list[Line]:
    variant = VARIANTS[game.variant]
    lines = [say(game_title(game, reader), "strong"), [], *_list_steps(variant, steps, lessons)]
    for lesson in lessons:
        if lesson.step.side == game.side or not game.level:
            lines += [[], *draw_lesson(lesson, look)]
    last = game.moves[-1] if game.moves else None
    how = " by resignation" if game.resigned else ""
    ending = (
        f"Result: {result_sentence(variant, game.result)}{how}." if game.result else "The game is unfinished."
    )
    summary = say(f"{ending} {count(len(lessons), 'mistake')}.", "strong")
    return [*lines, [], say("The last board:"), *draw(Scene(variant, game.board, last), look), [], summary]


def why_it_was_lost(lesson: Lesson | None) -> list[str]:
    """`lesson` is the move that lost the game, or else one that hastened the end."""
    inevitable = "No move lost it: the game was lost from the start."
    if lesson is None:
        return [inevitable]
    step = lesson.step
    move = f"{VARIANTS[step.before.variant].cell_name(step.move.cell)} (move {step.ply})"
    if step.threw_away:
        return [f"The losing move was {move}; {_instead(step)}", lesson_sentence(lesson)]
    return [inevitable, f"But {move} {regret(step)}", lesson_sentence(lesson)]


def regret(step: Step) -> str:
    """What a mistake cost, and what would have been better."""
    if step.threw_away:
        return f"throws away a {step.threw_away}; {_instead(step)}"
    return f"{'wins later' if step.move.verdict == 'win' else 'loses sooner'}; {_instead(step)}"


def mistake_sign(step: Step) -> str:
    """As in chess."""
    if not step.threw_away:
        return "?!"
    return "??" if step.move.verdict == "loss" else "?"


def _list_steps(variant: Variant, steps: list[Step], lessons: list[Lesson]) -> list[Line]:
    width = max(len(variant.side_label(side)) for side in SIDES)
    by_ply = {lesson.step.ply: lesson for lesson in lessons}
    lines = []
    for step in steps:
        side = variant.side_label(step.side).ljust(width)
        move = f"{step.ply:2}. {side} {variant.cell_name(step.move.cell)}"
        if lesson := by_ply.get(step.ply):
            lines.append([Span(move), Span(f" {mistake_sign(step):2} ", "loss"), Span(regret(step))])
            lines.append(say(f"    {lesson_sentence(lesson)}"))
        else:
            lines.append(say(move))
    return lines


def _instead(step: Step) -> str:
    best = step.before.moves[0].verdict
    if step.threw_away:
        cells, deed = step.better, "won" if best == "win" else "drawn"
    else:
        cells, deed = better_timed(step), "won at once" if best == "win" else "held out longer"
    return f"{either(map(VARIANTS[step.before.variant].cell_name, cells))} would have {deed}."
