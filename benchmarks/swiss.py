"""How fast a Swiss round is paired, and how the formats grow with the field.

uv pip install --group bench
python -m benchmarks.swiss [--entries 1024] [--small 256] [--large 2560]
"""

import argparse
import random
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from tournaments import formats
from tournaments.formats.model import Entrant, GameScore, Plan, Stage

ROUNDS = 9


def after_rounds(format: str, entries: int, rounds: int) -> Stage:
    """A stage in which that many rounds have random results."""
    chance = random.Random(entries)
    plan = Plan(format, {"rounds": ROUNDS} if format == "swiss" else {})
    stage = Stage(plan, tuple(Entrant(seed, seed) for seed in range(1, entries + 1)))
    for _ in range(rounds):
        stage = replace(stage, fixtures=stage.fixtures + formats.draw(stage))
        lineups = formats.resolve(stage)
        fixtures = []
        for fixture in stage.fixtures:
            lineup = lineups[fixture.key]
            if lineup.state is formats.State.READY:
                scores = tuple(chance.sample(range(500), 2))
                game = GameScore(formats.places_from_scores(scores), scores)
                sides = tuple(side or () for side in lineup.sides)
                outcome = formats.match_outcome(plan, [game])
                fixture = replace(fixture, pinned=sides, outcome=outcome)
            fixtures.append(fixture)
        stage = replace(stage, fixtures=tuple(fixtures))
    return stage


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def megabytes(work: Callable[[], object]) -> float:
    """The peak of Python's own allocations, which leaves out the graph inside rustworkx."""
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def as_trf(stage: Stage) -> str:
    """The same history as a FIDE tournament report, with side 0 as white."""
    results = {entrant.id: "" for entrant in stage.entrants}
    for fixture in stage.fixtures:
        if not (fixture.pinned and fixture.outcome):
            raise SystemExit("The comparison needs an even number of entries.")
        (white,), (black,) = fixture.pinned
        won = fixture.outcome.places[0] == 1
        results[white] += f"  {black:4} w {int(won)}"
        results[black] += f"  {white:4} b {int(not won)}"
    points = {row.entry: row.points for row in formats.rank(stage, explain=False)}
    lines = [
        f"001 {n:4}      {f'Entry {n}':33} {2000:4} {'':27}{points[n]:4.1f} {n:4}{played}"
        for n, played in results.items()
    ]
    return "\n".join(["012 Benchmark", *lines, f"XXR {ROUNDS}", "XXC white1", ""])


def compare(entries: int) -> None:
    from py4swiss.engines import DutchEngine
    from py4swiss.trf import TrfParser

    stage = after_rounds("swiss", entries, 4)
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "event.trf")
        report.write_text(as_trf(stage))
        parsed = TrfParser.parse(report)
    ours = seconds(partial(formats.draw, stage))
    theirs = seconds(partial(DutchEngine.generate_pairings, parsed), repeats=1)
    print(f"Round 5 of a Swiss of {entries:,}: {ours:.3f} s, and {theirs:.2f} s with py4swiss.")
    print(f"That is {theirs / ours:.0f} times as fast.\n")


def growth(small: int, large: int) -> None:
    print(f"Drawing and ranking, at {small:,} entries and at {large:,}:")
    for format in ("swiss", "single_elimination", "double_elimination"):
        measured = []
        for entries in (small, large):
            # A bracket is drawn at the start, and a Swiss round from the results so far.
            start, middle = (after_rounds(format, entries, rounds) for rounds in (0, 4))

            def work(start: Stage = start, middle: Stage = middle) -> None:
                formats.draw(start)
                formats.draw(middle)
                formats.rank(middle)

            measured.append((seconds(work, repeats=3), megabytes(work)))
        (quick, light), (slow, heavy) = measured
        print(
            f"  {format:20}{quick:7.3f} s to {slow:6.3f} s ({slow / quick:4.1f}×)"
            f"{light:7.1f} MB to {heavy:5.1f} MB ({heavy / light:4.1f}×)"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Swiss pairing speed, and growth with the field.")
    parser.add_argument("--entries", type=int, default=1024, help="an even field, for py4swiss")
    parser.add_argument("--small", type=int, default=256)
    parser.add_argument("--large", type=int, default=2560)
    arguments = parser.parse_args()
    compare(arguments.entries)
    growth(arguments.small, arguments.large)


if __name__ == "__main__":
    main()
