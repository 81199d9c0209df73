"""Changing a stage that is under way: corrected results, late entries and swaps."""

from dataclasses import replace

from tournaments.formats.derived import Side, Slot
from tournaments.formats.errors import PairingError, WrongMomentError
from tournaments.formats.interface import last_round
from tournaments.formats.lineups import Resolver
from tournaments.formats.model import Bracket, Fixture, Nobody, Placed, Seeded, Source, Stage
from tournaments.formats.ordering import in_order
from tournaments.formats.stage_view import StageView


def affected_by(before: Stage, after: Stage) -> tuple[str, ...]:
    """The begun fixtures that a change gives other sides, and those that follow from them.

    Pairings are made of seeds, so they stand unless the seeds change hands.
    """
    old = Resolver(before)
    were: dict[str, tuple[Side, ...]] = {}
    for fixture in in_order(before.fixtures):
        were[fixture.key] = old.due(fixture)
        old.add(fixture)

    new = Resolver(after)
    affected = []
    for fixture in in_order(after.fixtures):
        if fixture.pinned and new.due(fixture) not in (fixture.pinned, were.get(fixture.key)):
            affected.append(fixture.key)
            fixture = replace(fixture, pinned=None, outcome=None, onward_places=None)
        new.add(fixture)

    if playoffs := [f.key for f in in_order(after.fixtures) if f.playoff and f.pinned]:
        undone = StageView(before).wanted.keys() - StageView(after).wanted.keys()
        affected += [key for key in playoffs if key in undone and key not in affected]
    return tuple(affected)


def open_byes(stage: Stage) -> tuple[Slot, ...]:
    """The empty seats that a late entry or a buy-back may take, the lowest seed's bye first."""
    view = StageView(stage)
    if view.regular_is_over or view.format.individuals:
        return ()
    fixed = _fixed(stage)
    latest = last_round(view.regular)
    found = []
    for fixture in view.regular.fixtures:
        if fixture.key in fixed or (fixture.bracket is None and fixture.round < latest):
            continue
        empty = [side for side, s in enumerate(fixture.sources) if isinstance(s, Nobody)]
        if len(fixture.sources) == 1 and stage.plan.table_sides == 2:
            empty = [] if fixture.bye and fixture.bye.requested else [1]
        found += [(-min(fixture.seeds, default=0), fixture.key, side) for side in empty]
    return tuple((key, side) for _, key, side in sorted(found))


def admits_late_entry(stage: Stage) -> bool:
    """Whether a newcomer could play: in one of `open_byes`, or by the next `draw`."""
    view = StageView(stage)
    if view.regular_is_over:
        return False
    return (
        not stage.fixtures
        or view.format.admits_late_entry(view.regular, view.regular_lineups)
        or bool(open_byes(stage))
    )


def take_bye(stage: Stage, slot: Slot, seed: int) -> Fixture:
    """The slot's fixture with this seed seated. A one-sided bye gains its second side."""
    if slot not in open_byes(stage):
        raise WrongMomentError("That is not a bye, or the match after it has begun.")
    key, side = slot
    view = StageView(stage)
    entry = next((entrant.id for entrant in stage.entrants if entrant.seed == seed), None)
    fixture = next(fixture for fixture in stage.fixtures if fixture.key == key)
    for other in stage.fixtures:
        lineup = view.lineups[other.key]
        same_round = fixture.bracket is None and other.round == fixture.round
        if (same_round or not lineup.settled) and entry in lineup.entries:
            raise PairingError("That entry already has a place in the draw.")
    sources = (*fixture.sources[:side], Seeded((seed,)), *fixture.sources[side + 1 :])
    return replace(fixture, sources=sources, bye=None)


def check_swap(stage: Stage, first: Slot, second: Slot) -> None:
    """Refuse an exchange of two sides' sources that would break the stage."""
    fixtures = {fixture.key: fixture for fixture in stage.fixtures}
    for key, side in (first, second):
        if key not in fixtures or not 0 <= side < len(fixtures[key].sources):
            raise PairingError("Both sides must be in this stage.")
    if first == second:
        raise PairingError("Choose two different sides.")
    one, other = fixtures[first[0]], fixtures[second[0]]
    if not _fixed(stage).isdisjoint((one.key, other.key)):
        raise WrongMomentError("One of these matches has begun, or one that follows from it has.")
    if one.key == other.key:
        return
    if one.group != other.group or one.playoff or other.playoff:
        raise PairingError("Sides can be swapped only within a group, and not in a play-off.")
    if one.bracket != other.bracket and Bracket.LOSERS in (one.bracket, other.bracket):
        raise PairingError("Sides cannot be swapped into or out of the losers' bracket.")
    _check_arrival(stage, one, first[1], other.sources[second[1]], other)
    _check_arrival(stage, other, second[1], one.sources[first[1]], one)


def _check_arrival(
    stage: Stage, fixture: Fixture, side: int, source: Source, origin: Fixture
) -> None:
    if isinstance(source, Placed):
        feeder = next(f for f in stage.fixtures if f.key == source.fixture)
        if feeder.round >= fixture.round:
            raise PairingError("That would put a side in a match before the one it comes from.")
    if isinstance(source, Seeded) and fixture.round != origin.round:
        seated = {
            seed
            for other in stage.fixtures
            if other.round == fixture.round
            for index, held in enumerate(other.sources)
            if isinstance(held, Seeded) and (other.key, index) != (fixture.key, side)
            for seed in held.seeds
        }
        if not seated.isdisjoint(source.seeds):
            raise PairingError(f"That would seat an entry twice in round {fixture.round}.")


def _fixed(stage: Stage) -> set[str]:
    """Fixtures that have begun, and those whose sides have gone on to one that has."""
    fixed = set()
    for fixture in reversed(in_order(stage.fixtures)):
        if fixture.pinned or fixture.outcome or fixture.key in fixed:
            fixed.add(fixture.key)
            fixed.update(s.fixture for s in fixture.sources if isinstance(s, Placed))
    return fixed
