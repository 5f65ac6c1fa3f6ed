"""Results as JSON, one line each. Programs rely on these keys."""

import json
from dataclasses import asdict

from tttdb.game.records import Game


def game_json(game: Game) -> str:
    return json.dumps(asdict(game) | {"started_at": f"{game.started_at:%Y-%m-%dT%H:%M:%SZ}"})
