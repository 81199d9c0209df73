"""Names for rounds, matches and the places that sides come from."""

from collections import defaultdict

from tournaments.formats.model import Placed, Seeded, Source, Stage
from tournaments.formats.ordering import in_order
from tournaments.formats.registry import format_of

ORDINALS = ("First", "Second", "Third", "Fourth")


def match_numbers(stage: Stage) -> dict[str, int]:
    """From 1, in order of play. Byes are counted, so a late entry renumbers nothing."""
    return {fixture.key: number for number, fixture in enumerate(in_order(stage.fixtures), 1)}


def fixture_titles(stage: Stage) -> dict[str, str]:
    """Such as "Round 3", "Semi-final" or "Losers' round 2"."""
    playoffs = {f.key: "Play-off for the cut" for f in stage.fixtures if f.playoff}
    return format_of(stage.plan).titles(stage.without_playoffs()) | playoffs


def round_names(stage: Stage) -> dict[int, str]:
    titles = fixture_titles(stage)
    found: dict[int, dict[str, None]] = defaultdict(dict)
    for fixture in in_order(stage.fixtures):
        found[fixture.round][titles[fixture.key]] = None
    return {
        number: " and ".join([first, *map(str.lower, others)])
        for number, (first, *others) in found.items()
    }


def source_labels(stage: Stage) -> dict[Source, str]:
    """A label for every source in the stage, for pages that show them all."""
    numbers = match_numbers(stage)
    return {s: _label(stage, s, numbers) for fixture in stage.fixtures for s in fixture.sources}


def _label(stage: Stage, source: Source, numbers: dict[str, int]) -> str:
    match source:
        case Seeded((seed,)):
            return f"Seed {seed}"
        case Seeded(seeds):
            return f"Seeds {' and '.join(map(str, seeds))}"
        case Placed(key, place) if stage.plan.table_sides == 2:
            return f"{'Winner' if place == 1 else 'Loser'} of match {numbers[key]}"
        case Placed(key, place):
            return f"{ORDINALS[place - 1]} in match {numbers[key]}"
    return "Bye"
