"""Why a move is a mistake, in a sentence."""

from tttdb.game.records import Step
from tttdb.game.tactics import Cells, Reason, Tactic
from tttdb.game.variants import VARIANTS, Variant, other
from tttdb.study.review import Lesson
from tttdb.ui.board import Scene, draw
from tttdb.ui.text import Line, Look, say
from tttdb.ui.words import count

_SHOWN_MOVES = 9  # Of a punishment. On 3x3 that is all of it.


def lesson_sentence(lesson: Lesson) -> str:
    step = lesson.step
    variant = VARIANTS[step.before.variant]
    if lesson.reason.kind == Tactic.DEEPER:
        return _punishment_sentence(variant, step, lesson.punishment)
    return _tactic_sentence(variant, step.side, lesson.reason)


def lesson_scene(lesson: Lesson) -> Scene:
    """The board before the mistake, with the move in brackets and the reason's cells marked."""
    before = lesson.step.before
    variant, cell = VARIANTS[before.variant], lesson.step.move.cell
    return Scene(variant, before.board, cursor=cell, hints=before, marked=lesson.marked)


def draw_lesson(lesson: Lesson, look: Look) -> list[Line]:
    marked = "cells at stake" if lesson.reason.lines else "reply"
    caption = f"Before move {lesson.step.ply}, with the move played in [ ] and the {marked} in < >:"
    return [say(caption), *draw(lesson_scene(lesson), look)]


def _tactic_sentence(variant: Variant, side: str, reason: Reason) -> str:
    """For any reason but a deeper one. `side` made the mistake."""
    assert reason.cell is not None
    cell, rival = variant.cell_name(reason.cell), variant.side_name(other(side))
    lines = " and ".join(_line_name(variant, line) for line in reason.lines)
    if reason.kind == Tactic.MISSED_WIN:
        return f"It misses a win: {cell} completes {lines}."
    if reason.kind == Tactic.MISSED_BLOCK:
        return f"It does not block {cell}, where {rival} completes {lines}."
    if reason.kind == Tactic.ALLOWED_FORK:
        return f"It allows a fork: {rival} at {cell} threatens both {lines}."
    if variant.shares_mark:
        return f"It makes the line {lines}, which kills the last board."
    return f"It makes the line {lines}, and a line loses."


def _punishment_sentence(variant: Variant, step: Step, punishment: Cells) -> str:
    rival = variant.side_name(other(step.side))
    if step.threw_away:
        does = "force a win" if step.move.verdict == "loss" else "hold a draw"
    else:
        does = "win sooner" if step.move.verdict == "loss" else "hold out longer"
    moves = ", ".join(map(variant.cell_name, punishment[:_SHOWN_MOVES]))
    if hidden := len(punishment[_SHOWN_MOVES:]):
        moves += f", and {count(hidden, 'more move')}"
    return f"It lets {rival} {does}; play could go on {moves}."


def _line_name(variant: Variant, line: Cells) -> str:
    """Such as a1-b2-c3. A line is on one board, so it goes without the board's number."""
    return "-".join(map(variant.name_on_its_board, line))
