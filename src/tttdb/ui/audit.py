"""An audit's report, for a person."""

import shlex
from collections.abc import Iterable, Mapping
from fractions import Fraction

from tttdb.audit.report import AuditReport, Flaw, Loss
from tttdb.errors import either
from tttdb.game.variants import VARIANTS, Variant
from tttdb.notation.variants import short_side_name, side_name
from tttdb.ui.text import Line, Look, Span, say, table
from tttdb.ui.words import count

_FRAME_GAP = 2  # Columns between two small boards.
_LONGEST_FRACTION = 9  # Characters. A longer one would stretch the table.


def show_report(report: AuditReport, look: Look, zero_based: bool) -> list[Line]:
    variant = VARIANTS[report.variant]
    lines = [_verdict(report, variant), *map(say, _caveats(report, variant, zero_based))]
    if report.shortest_loss:
        lines += [[], *_show_loss(report.shortest_loss, variant, look)]
    flaws = {
        "Losing moves": report.losing_moves,
        "Wins thrown away": report.wins_thrown_away,
        "Wins delayed": report.wins_delayed,
    }
    if report.samples > 1:
        flaws["Boards answered in two ways"] = report.answered_two_ways
    lines.append([])
    for name, flaw in flaws.items():
        lines += _show_flaw(name, flaw, variant)
    if report.complete:
        lines += [[], *_show_scores(report, variant)]
    return lines


def _verdict(report: AuditReport, variant: Variant) -> Line:
    def names(sides: Iterable[str]) -> str:
        return " and as ".join(side_name(variant, side) for side in sides)

    if report.beatable is None:
        return say("NO VERDICT: the audit was cut short before it found a losing move.", "strong")
    if not report.beatable:
        wherever = ", wherever a loss can be avoided" if report.lost_from_the_start else ""
        verdict = "NO LOSS FOUND" if report.samples > 1 else "UNBEATABLE"
        return say(f"{verdict} as {names(report.sides)}{wherever}.", "win")
    line = say(f"BEATABLE as {names(report.beatable_as)}.", "loss")
    sound = [side for side in report.sides if side not in report.beatable_as]
    if sound and report.complete:
        line.append(Span(f" Sound as {names(sound)}."))
    return line


def _caveats(report: AuditReport, variant: Variant, zero_based: bool) -> Iterable[str]:
    boards = f"{count(report.boards_asked, 'board')} of {variant.name}"
    if report.samples > 1:
        yield f"Asked about {boards}, {report.samples} times each."
        yield "A loss that is found is real. Finding none is evidence, not proof."
    else:
        yield f"Asked about {boards}, once each. If it moves at random, use --samples."
    if report.style:
        yield f"It was called with --style {shlex.quote(report.style)}"
    if not report.complete:
        yield "Stopped at --max-boards, so the counts below may be too low."
    for side in report.lost_from_the_start:
        yield f"For {side_name(variant, side)} it is lost from the start: only worsening moves count."
    if zero_based:
        yield "Cells in this report count from 1: subtract 1 for the bot's own numbers."


def _show_loss(loss: Loss, variant: Variant, look: Look) -> list[Line]:
    boards = variant.boards_along(variant.empty, loss.moves)
    frames = [
        _frame(variant, boards[ply], ply, cell, fatal=ply == loss.losing_ply)
        for ply, cell in enumerate(loss.moves, 1)
    ]
    pitch = max(len(span.text) for frame in frames for span in frame) + _FRAME_GAP
    across = max(1, look.width // pitch)

    lines = [say(f"The shortest game that it loses, as {side_name(variant, loss.side)}:")]
    for first in range(0, len(frames), across):
        lines.append([])
        for row in zip(*frames[first : first + across], strict=True):
            lines.append([span._replace(text=span.text.ljust(pitch)) for span in row])
    fatal = _cells(variant, [loss.moves[loss.losing_ply - 1]])
    better = _cells(variant, loss.better)
    return [*lines, [], say(f"Move {loss.losing_ply} lost it: cell {fatal}."), say(f"Right was {better}.")]


def _frame(variant: Variant, board: str, ply: int, cell: int, fatal: bool) -> list[Span]:
    """A small board under its move, with the new mark as a capital."""
    marked = variant.put(board, cell, board[variant.index(cell)].upper()).replace("_", ".")
    rows = ["  ".join(map(" ".join, row)) for row in variant.rows_across(marked)]
    caption = f"{ply}. {variant.cell_name(cell)}"
    if fatal:
        return [Span(text, "loss") for text in [f"{caption}??", *rows]]
    return [Span(text) for text in [caption, *rows]]


def _show_flaw(name: str, flaw: Flaw, variant: Variant) -> list[Line]:
    lines = [say(f"{name}: {flaw.count:,}", "strong")]
    if example := flaw.example:
        played, better = _cells(variant, example.played), _cells(variant, example.better)
        advice = "" if set(example.played) <= set(example.better) else f"; right is {better}"
        lines.append(
            say(f"  On {example.board} as {side_name(variant, example.side)} it plays {played}{advice}.")
        )
    return lines


def _show_scores(report: AuditReport, variant: Variant) -> list[Line]:
    def row(who: str, side: str, score: Mapping[str, Fraction]) -> list[str]:
        return [f"{who} as {short_side_name(variant, side)}", *map(_chance, score.values())]

    rows = [
        row(who, side, scores[side])
        for side in report.sides
        for who, scores in (("the bot", report.score), ("perfect", report.perfect_score))
    ]
    return table([["Against random play", "wins", "draws", "losses"], *rows])


def _chance(chance: Fraction) -> str:
    text = f"{float(chance):6.1%}"
    if chance.denominator > 1 and len(str(chance)) <= _LONGEST_FRACTION:
        text += f" ({chance})"
    return text


def _cells(variant: Variant, cells: list[int]) -> str:
    return either(f"{cell} ({variant.cell_name(cell)})" for cell in cells)
