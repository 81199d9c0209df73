"""Building stages and playing them, as the apps do. Entry 101 is seed 1, and so on."""

from dataclasses import replace

from tournaments import formats
from tournaments.formats import State
from tournaments.formats.model import Entrant, GameScore, Plan, Stage

A, B, C, D, E, F, G, H = range(101, 109)
NAMES = dict(zip(range(101, 109), "ABCDEFGH", strict=True))


def new_stage(format, size, options=None, **plan):
    entrants = tuple(Entrant(100 + seed, seed) for seed in range(1, size + 1))
    return Stage(Plan(format, options or {}, **plan), entrants)


def started(format, size, options=None, **plan):
    return drawn(new_stage(format, size, options, **plan))


def drawn(stage):
    return replace(stage, fixtures=stage.fixtures + formats.draw(stage))


def paired(stage, *matches, byes=None):
    return replace(stage, fixtures=stage.fixtures + formats.pair_by_hand(stage, matches, byes))


def with_fixture(stage, key, **changes):
    fixtures = tuple(replace(f, **changes) if f.key == key else f for f in stage.fixtures)
    return replace(stage, fixtures=fixtures)


def with_entrant(stage, entry, **changes):
    entrants = tuple(replace(e, **changes) if e.id == entry else e for e in stage.entrants)
    return replace(stage, entrants=entrants)


def joined(stage):
    seed = len(stage.entrants) + 1
    return replace(stage, entrants=(*stage.entrants, Entrant(100 + seed, seed)))


def withdrawn(stage, *entries, **changes):
    for entry in entries:
        order = 1 + sum(e.withdrawal_order is not None for e in stage.entrants)
        stage = with_entrant(stage, entry, withdrawal_order=order, **changes)
    return stage


def ready(stage):
    """The entries of each match that can be played, by key."""
    lineups = formats.resolve(stage)
    return {key: each.entries for key, each in lineups.items() if each.state is State.READY}


def meetings(stage):
    return {frozenset(entries) for entries in ready(stage).values()}


def pairs(*names):
    return {frozenset(101 + "ABCDEFGH".index(letter) for letter in name) for name in names}


def key_of(stage, *entries):
    return next(key for key, found in ready(stage).items() if set(found) == set(entries))


def game(*scores, **details):
    return GameScore(formats.places_from_scores(scores), scores, **details)


def recorded(stage, key, outcome):
    return with_fixture(stage, key, pinned=formats.resolve(stage)[key].sides, outcome=outcome)


def beat(stage, winner, loser, score=(500, 300), *, key=None):
    key = key or key_of(stage, winner, loser)
    scores = score if formats.resolve(stage)[key].sides[0] == (winner,) else score[::-1]
    return recorded(stage, key, formats.match_outcome(stage.plan, [game(*scores)]))


def forfeited(stage, key, *entries):
    sides = formats.resolve(stage)[key].sides
    forfeiting = [sides.index((entry,)) for entry in entries]
    return recorded(stage, key, formats.forfeit_outcome(len(sides), forfeiting))


def with_results(stage, outcome_for):
    """Every ready match gets a result."""
    lineups = formats.resolve(stage)
    fixtures = tuple(
        replace(f, pinned=lineups[f.key].sides, outcome=outcome_for(f, lineups[f.key]))
        if lineups[f.key].state is State.READY
        else f
        for f in stage.fixtures
    )
    return replace(stage, fixtures=fixtures)


def by_seeding(stage):
    """The better seed wins every ready match."""

    def outcome(fixture, lineup):
        scores = [600 - min(side, default=599) for side in lineup.sides]
        return formats.match_outcome(stage.plan, [game(*scores)])

    return with_results(stage, outcome)


def played_out(stage, play=by_seeding):
    for _ in range(200):
        before, stage = stage, play(drawn(stage))
        if stage == before and formats.is_complete(stage):
            return stage
    raise AssertionError("The stage does not end.")


def rows_of(stage):
    return {row.entry: row for row in formats.rank(stage, NAMES)}


def ranks(stage):
    return [(NAMES[row.entry], row.rank) for row in formats.rank(stage)]
