"""Games stored by earlier versions must replay for ever, on every Python.

`scripts/replay-on` runs this file with only pytest and pydantic, so it may import nothing more.
"""

import json
from pathlib import Path

import pytest

from gameplay.rules import PRESETS, new_game, parse_action, replay, resolve_rules, sheet

GAMES = sorted(Path(__file__).with_name("stored_games").glob("*.json"))


def test_every_preset_has_a_stored_game():
    assert set(PRESETS) <= {path.stem for path in GAMES}


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_a_stored_game_replays_to_the_same_result(path):
    game = json.loads(path.read_text())
    state = new_game(resolve_rules(game["rules"]), bytes.fromhex(game["seed"]), game["nonces"])
    state = replay(state, map(parse_action, game["moves"]))
    assert state.over
    assert sheet(state)["hands"] == game["sheet"]
    assert state.ledger.to_json() == game["answer"]
