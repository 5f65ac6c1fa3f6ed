"""Results as JSON, one line each. Programs rely on these keys."""

import json
from collections import Counter
from dataclasses import asdict, is_dataclass

from tttdb.audit.report import AuditReport
from tttdb.game.records import Game, Position, Step
from tttdb.game.tactics import reason_for
from tttdb.study.puzzles.find import solution
from tttdb.study.standings import Standing


def position_json(position: Position) -> str:
    move_keys = ["cell", "row", "col", "board", "verdict", "plies_left"]
    moves = [{key: getattr(move, key) for key in move_keys} for move in position.moves]
    keys = ["variant", "board", "turn", "over", "outcome", "plies_left", "best_move"]
    if position.value is not None:
        keys.append("value")
    return json.dumps({key: getattr(position, key) for key in keys} | {"moves": moves})


def game_json(game: Game) -> str:
    return json.dumps(_game(game))


def review_json(game: Game, steps: list[Step]) -> str:
    return json.dumps(_game(game) | {"review": [_step(step) for step in steps]})


def puzzle_json(position: Position) -> str:
    keys = ["variant", "board", "turn", "outcome", "plies_left"]
    return json.dumps({key: getattr(position, key) for key in keys} | {"solution": solution(position)})


def standing_json(standing: Standing) -> str:
    return json.dumps(standing._asdict())


def tally_json(results: Counter[str]) -> str:
    return json.dumps(
        {"games": results.total(), "x": results["x"], "o": results["o"], "draw": results["draw"]}
    )


def report_json(report: AuditReport) -> str:
    """Chances are exact, as text such as "191/192"."""
    keys = {key: value for key, value in vars(report).items() if not key.startswith("_")}
    if report.mistakes is None:
        del keys["mistakes"]
    return json.dumps(keys, default=lambda value: vars(value) if is_dataclass(value) else str(value))


def _game(game: Game) -> dict[str, object]:
    keys = {key: value for key, value in asdict(game).items() if key not in ("challenge", "loss_undone")}
    return keys | {"started_at": f"{game.started_at:%Y-%m-%dT%H:%M:%SZ}"}


def _step(step: Step) -> dict[str, object]:
    reason = reason_for(step)
    return {
        "ply": step.ply,
        "side": step.side,
        "parent": step.before.board,
        "cell": step.move.cell,
        "verdict": step.move.verdict,
        "threw_away": step.threw_away,
        "better": step.better,
        "reason": reason and reason.kind,
    }
