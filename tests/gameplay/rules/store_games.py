"""Adds a stored game for each preset that has none: python -m tests.gameplay.rules.store_games

It never rewrites one. A stored game that stops replaying means that real games would too.
"""

import json
import random
from pathlib import Path

from gameplay.rules import ENGINE_VERSION, PRESETS, new_game, resolve_rules, score_sheet, sheet
from tests.gameplay.rules.random_games import random_moves

FOLDER = Path(__file__).with_name("stored_games")
EVERYTHING = {
    "deck": {
        "top_trumps": ["BJ", "LJ"],
        "spare_cards": "high_bid",
        "french_cut": True,
        "misdeal": ["one_spade", "no_faces"],
        "pass_cards": 3,
    },
    "bidding": {
        "second_round": True,
        "nil_exchange": 1,
        "blind_min": 6,
        "blind_come_out": True,
        "calls": ["moon", "no_trump", "double_nil", "little_bemo", "aces"],
    },
    "scoring": {"bag_cancel_card": "cut"},
}


def record(name, spec):
    rng = random.Random(name)
    rules = resolve_rules({**spec, "ending": {"max_hands": 4}})
    seed, nonces = rng.randbytes(32), [rng.randbytes(16).hex() for _ in range(rules.seats)]
    actions, states = zip(*random_moves(rng, new_game(rules, seed, nonces)), strict=True)
    return {
        "engine_version": ENGINE_VERSION,
        "rules": rules.to_json(),
        "seed": seed.hex(),
        "nonces": nonces,
        "moves": [action.to_json() for action in actions],
        "sheet": sheet(states[-1])["hands"],
        "answer": score_sheet(sheet(states[-1])).to_json(),
    }


if __name__ == "__main__":
    specs = {name: {"preset": name} for name in PRESETS} | {"many_options": EVERYTHING}
    for name, spec in specs.items():
        path = FOLDER / f"{name}.json"
        if not path.exists():
            lines = (
                f'"{key}":{json.dumps(value, separators=(",", ":"))}'
                for key, value in record(name, spec).items()
            )
            path.write_text("{" + ",\n".join(lines) + "}\n")
