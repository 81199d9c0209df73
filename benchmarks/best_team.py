"""How often each format ranks the best of eight teams first, for the same number of hands.

python -m benchmarks.best_team [--events 200] [--processes 2] [--format swiss]

A team's strength is known by construction: each of its decisions is the easy bot's with a fixed
chance, and otherwise the standard bot's. Seeds are drawn at random. A shared first place counts as
that share of a success.
"""

import argparse
import random
from dataclasses import replace
from multiprocessing import Pool

from benchmarks.bots import wilson
from gameplay import bots
from gameplay import rules as engine
from tournaments import formats
from tournaments.formats.model import Entrant, GameScore, Plan, Stage

# By entry id. Team 0 is the best.
EASY_SHARE = (0.0, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)
STANDARD = engine.resolve_rules()
# Each format's options, and the hands in a game that bring the event to 112.
CONTENDERS = {
    "round_robin": ({}, 4),
    "swiss": ({"rounds": 4}, 7),
    "single_elimination": ({}, 16),
    "duplicate": ({"deals": 4, "movement": "howell"}, 4),
}


def play_game(
    rules: engine.RuleSet, teams: list[int], seed: bytes, chance: random.Random
) -> engine.State:
    state = engine.new_game(rules, seed, [])
    while not state.over:
        level = "easy" if chance.random() < EASY_SHARE[teams[state.turn % 2]] else "standard"
        state = engine.apply(state, bots.choose(level, engine.view(state, state.turn), chance))
    return state


def play_event(job: tuple[str, int]) -> tuple[float, int]:
    """The best team's share of first place, and the hands played."""
    name, number = job
    chance = random.Random(f"{name} {number}")
    options, hands = CONTENDERS[name]
    same_deals = formats.FORMATS[name].same_deals
    rules = engine.resolve_rules({"ending": {"target": None, "max_hands": hands}})
    rules = engine.standalone(STANDARD, hands) if same_deals else rules
    order = chance.sample(range(len(EASY_SHARE)), len(EASY_SHARE))
    plan = Plan(name, options, random_seed=number)
    stage = Stage(plan, tuple(Entrant(team, seed) for seed, team in enumerate(order, 1)))
    round_seeds = [chance.randbytes(32) for _ in range(len(order) + 1)]
    played = 0
    while not formats.is_complete(stage):
        fixtures = []
        stage = replace(stage, fixtures=stage.fixtures + formats.draw(stage))
        lineups = formats.resolve(stage)
        for fixture in stage.fixtures:
            if lineups[fixture.key].state is formats.State.READY:
                sides = tuple(side or () for side in lineups[fixture.key].sides)
                seed = round_seeds[fixture.round] if same_deals else chance.randbytes(32)
                state = play_game(rules, [side[0] for side in sides], seed, chance)
                played += len(state.ledger.hands)
                scores = tuple(side.score for side in state.ledger.totals)
                deals = engine.deal_points(STANDARD, engine.sheet(state)) if same_deals else ()
                game = GameScore(
                    formats.places_from_scores(scores), scores, deals=tuple(deals) or None
                )
                fixture = replace(
                    fixture, pinned=sides, outcome=formats.match_outcome(plan, [game])
                )
            fixtures.append(fixture)
        stage = replace(stage, fixtures=tuple(fixtures))
    first = [row.entry for row in formats.rank(stage, explain=False) if row.rank == 1]
    return (0 in first) / len(first), played


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=200)
    parser.add_argument("--processes", type=int, default=None)
    parser.add_argument("--format", choices=CONTENDERS, action="append", help="all, if none")
    arguments = parser.parse_args()
    print("| format | hands a game | hands an event | best team first | 95% interval |")
    print("|---|---|---|---|---|")
    with Pool(arguments.processes) as pool:
        for name in arguments.format or CONTENDERS:
            _options, hands = CONTENDERS[name]
            events = pool.map(play_event, [(name, number) for number in range(arguments.events)])
            wins, played = (sum(column) for column in zip(*events, strict=True))
            low, high = wilson(wins, len(events))
            cells = (
                formats.FORMATS[name].label,
                hands,
                f"{played / len(events):.0f}",
                f"{wins / len(events):.0%}",
                f"{low:.0%} to {high:.0%}",
            )
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
