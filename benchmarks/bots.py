"""How well and how fast the bots play, for each preset. See docs/bots.md for the method.

python benchmarks/bots.py [--games N] [--seed TEXT] [PRESET ...]
"""

import argparse
import hashlib
import math
import platform
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from time import thread_time

from gameplay import rules as engine
from gameplay.bots import choose
from gameplay.rules import BLIND_NIL, NIL, PRESETS, RuleSet
from gameplay.rules.public import PreviousHand, Winner

HEADINGS = (
    *("Preset", "Beats easy", "95% interval", "Even share", "Hands a game"),
    *("Contracts made", "Nils made", "Bags a hand", "Mean µs", "99th pct. µs"),
)


@dataclass
class Tally:
    """What happened over some games, with all sides counted together."""

    hands: int = 0
    contracts: list[bool] = field(default_factory=list)
    nils: list[bool] = field(default_factory=list)
    bags: list[int] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    def add(self, hand: PreviousHand) -> None:
        self.hands += 1
        self.contracts += [not side.set for side in hand.summary if side.contract]
        self.bags += [side.bags_taken for side in hand.summary]
        taken = zip(hand.bids, hand.tricks_won, strict=True)
        self.nils += [tricks == 0 for bid, tricks in taken if bid in (NIL, BLIND_NIL)]


def play(rules: RuleSet, levels: Sequence[str], deals: str, tally: Tally) -> Winner:
    """One game, with a level for each side."""
    state = engine.new_game(rules, hashlib.sha256(deals.encode()).digest())
    rng = Random(deals)
    while state.turn is not None:
        view, number = engine.view(state, state.turn), state.hand_number
        start = thread_time()
        action = choose(levels[state.turn % rules.sides], view, rng)
        if len(view.legal) > 1:
            tally.seconds.append(thread_time() - start)
        state = engine.apply(state, action)
        if state.turn is None or state.hand_number != number:
            finished = engine.view(state, None).previous
            assert finished is not None
            tally.add(finished)
    return state.winner


def wilson(wins: int, games: int, z: float = 1.96) -> tuple[float, float]:
    middle = (wins + z * z / 2) / (games + z * z)
    half = z * math.sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return middle - half, middle + half


def share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes) / len(outcomes):.0%}" if outcomes else "–"


def measure(preset: str, games: int, seed: str) -> list[str]:
    rules = PRESETS[preset].rules
    wins = []
    # Each run of deals is played once with the standard bot on each side.
    for run in range(math.ceil(games / rules.sides)):
        for ours in range(rules.sides):
            levels = ["standard" if side == ours else "easy" for side in range(rules.sides)]
            wins.append(play(rules, levels, f"{seed} {preset} {run}", Tally()) == ours)
    low, high = wilson(sum(wins), len(wins))
    tally, even_games = Tally(), math.ceil(games / 4)
    for run in range(even_games):
        play(rules, ["standard"] * rules.sides, f"{seed} {preset} even {run}", tally)
    micros = sorted(seconds * 1e6 for seconds in tally.seconds)
    return [
        f"`{preset}`",
        f"{sum(wins)} of {len(wins)} ({sum(wins) / len(wins):.1%})",
        f"{100 * low:.0f}–{high:.0%}",
        f"{1 / rules.sides:.0%}",
        f"{tally.hands / even_games:.1f}",
        share(tally.contracts),
        f"{share(tally.nils)} of {len(tally.nils)}" if tally.nils else "–",
        f"{sum(tally.bags) / len(tally.bags):.2f}",
        f"{sum(micros) / len(micros):.0f}",
        f"{micros[len(micros) * 99 // 100]:.0f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("presets", nargs="*", metavar="PRESET", help="default: all of them")
    parser.add_argument("--games", type=int, default=100, help="against easy, for each preset")
    parser.add_argument("--seed", default="benchmark", help="text from which the deals are made")
    options = parser.parse_args()
    if unknown := [name for name in options.presets if name not in PRESETS]:
        parser.error(f"there is no preset {unknown[0]}; choose from {', '.join(PRESETS)}")
    if options.games < 1:
        parser.error("--games must be at least 1")
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    print("|", " | ".join(HEADINGS), "|\n" + "|---" * len(HEADINGS) + "|")
    for preset in options.presets or PRESETS:
        print("|", " | ".join(measure(preset, options.games, options.seed)), "|", flush=True)


if __name__ == "__main__":
    main()
