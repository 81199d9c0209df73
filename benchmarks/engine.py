"""How fast the rules engine is, on one core: python benchmarks/engine.py [--hands N]"""

import argparse
import json
import platform
import random
import time
from collections.abc import Callable
from dataclasses import replace

from gameplay.rules import (
    Action,
    RuleSet,
    State,
    apply,
    legal,
    new_game,
    parse_action,
    replay,
    resolve_rules,
    view,
)
from gameplay.rules.actions import Choose

PRESETS = ("standard", "new_york", "solo", "six", "three_wong", "dummy", "two")
REPEATS = 5


def play_at_random(rules: RuleSet, seed: bytes) -> list[tuple[State, Action]]:
    rng, state, moves = random.Random(seed), new_game(rules, seed), []
    while not state.over:
        action = rng.choice(legal(state))
        if isinstance(action, Choose):
            cards = view(state, state.turn).hand or ()
            action = replace(action, cards=cards[: action.choose])
        moves.append((state, action))
        state = apply(state, action)
    return moves


def seconds(work: Callable[[], object]) -> float:
    """The best of several runs, since anything else on the machine only ever slows one."""
    times = []
    for _ in range(REPEATS):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


def measure(preset: str, hands: int) -> str:
    ending = {"target": None, "max_hands": hands, "tie": "draw", "sets_in_a_row": None}
    rules = resolve_rules({"preset": preset, "ending": {**ending, "boston_wins": False}})
    seed = bytes(32)
    moves = play_at_random(rules, seed)
    log = [action.to_json() for _, action in moves]
    # A view grows with the score history, so views are timed over a game of ordinary length.
    states = [state for state, _ in moves if state.hand_number <= 10]

    playing = seconds(lambda: play_at_random(rules, seed))
    replaying = seconds(lambda: replay(new_game(rules, seed), map(parse_action, log)))
    viewing = seconds(lambda: [view(state, state.turn) for state in states])
    sending = seconds(lambda: [json.dumps(view(state, state.turn).to_json()) for state in states])
    return (
        f"| `{preset}` | {len(moves) / playing:,.0f} | {len(moves) / replaying:,.0f} "
        f"| {replaying / hands * 1e3:.2f} | {viewing / len(states) * 1e6:.0f} "
        f"| {sending / len(states) * 1e6:.0f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=50, choices=range(1, 101), metavar="N")
    hands = parser.parse_args().hands
    print(f"Python {platform.python_version()}, {platform.machine()}, games of {hands} hands.")
    print("Replay reads each move's JSON, and includes shuffling and scoring.\n")
    print(
        "| preset | moves/s, choosing from `legal` | moves/s, replaying | ms to replay a hand "
        "| µs a view | µs a view, as JSON text |\n|---|---|---|---|---|---|"
    )
    for preset in PRESETS:
        print(measure(preset, hands), flush=True)


if __name__ == "__main__":
    main()
