"""Play-outs a second on one core, in the kernel and in the engine: python benchmarks/kernel.py"""

import argparse
import platform
from collections.abc import Callable
from random import Random
from time import process_time

from gameplay import rules as engine
from gameplay.bots import choose, expert
from gameplay.bots.expert.pace import paced_game, play_hands, random_deals
from gameplay.rules import PRESETS, Phase, RuleSet, State

DEALS = 20_000
ENGINE_HANDS = 100
REPEATS = 3


def a_second(number: int, work: Callable[[], object]) -> float:
    """The best of several runs, since anything else on the machine only ever slows one."""
    times = []
    for _ in range(REPEATS):
        began = process_time()
        work()
        times.append(process_time() - began)
    return number / min(times)


def first_lead(rules: RuleSet, number: int) -> State:
    state = engine.new_game(rules, number.to_bytes(32))
    while state.phase is not Phase.PLAY:
        state = engine.apply(state, choose("standard", engine.view(state, state.turn), Random(0)))
    return state


def play_at_random(states: list[State]) -> None:
    rng = Random(0)
    for state in states:
        while not state.finished:
            state = engine.apply(state, rng.choice(engine.legal(state)))


def measure(preset: str) -> str:
    rules = PRESETS[preset].rules
    game, deals = paced_game(rules), random_deals(rules, DEALS, seed=1)
    states = [first_lead(rules, number) for number in range(ENGINE_HANDS)]
    kernel = a_second(DEALS, lambda: play_hands(rules, game, deals))
    python = a_second(ENGINE_HANDS, lambda: play_at_random(states))
    return f"| `{preset}` | {kernel:,.0f} | {python:,.0f} | {kernel / python:.0f} |"


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    expert.warm_up()
    print(f"Python {platform.python_version()} on {platform.machine()}. A play-out is 52 cards.")
    print("The kernel also bids, and chooses each card by its network. The engine plays at random.")
    print("\n| preset | kernel | engine | times as fast |\n|---|---|---|---|")
    for preset in ("standard", "new_york", "solo"):
        print(measure(preset), flush=True)


if __name__ == "__main__":
    main()
