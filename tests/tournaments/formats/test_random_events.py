"""Every format is played to its end, for every field it takes from 2 to 70."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from tests.tournaments.formats.stages import (
    drawn,
    game,
    new_stage,
    paired,
    played_out,
    ready,
    recorded,
    with_fixture,
    with_results,
    withdrawn,
)
from tournaments import formats
from tournaments.formats import State
from tournaments.formats.model import Bye, CutTie, OutcomeKind

FOUR = {"table_sides": 4, "side_seats": 1}
THREE = {"table_sides": 3, "side_seats": 1}
VARIANTS = {
    "round_robin": lambda n: new_stage(
        "round_robin", n, {"groups": 1 + n // 24}, draws_possible=True
    ),
    "playoffs": lambda n: new_stage(
        "round_robin",
        n,
        {"groups": 1 + n // 6},
        advance=2,
        cut_tie=CutTie.PLAYOFF,
        tiebreaks=("wins",),
    ),
    "single": lambda n: new_stage("single_elimination", n, {"third_place": n % 2}, best_of=3),
    "single_of_4": lambda n: new_stage("single_elimination", n, {"k": 1 + n % 3}, **FOUR),
    "single_of_3": lambda n: new_stage("single_elimination", n, {"k": 1 + n % 2}, **THREE),
    "double": lambda n: new_stage("double_elimination", n),
    "swiss": lambda n: new_stage(
        "swiss", n, draws_possible=True, tiebreaks=tuple(formats.TIEBREAKS)
    ),
    "swiss_of_3": lambda n: new_stage("swiss", n, {"rounds": 3}, **THREE),
    "open_play": lambda n: new_stage("open_play", n, {"tables": 1 + n // 3, "max_games": 4}),
    "rotating": lambda n: new_stage(
        "rotating_partners",
        n,
        {"rounds": min(n // 2, 4), "sit_outs": "bots" if n < 4 or n % 3 else "shared"},
    ),
    "duplicate": lambda n: new_stage("duplicate", n, {"rounds": min(n // 2, 5)}),
    "manual": lambda n: new_stage("manual", n, {"rounds": 3}),
}


def stages(variant):
    sizes = range(4, 65) if variant == "duplicate" else range(2, 71)
    for stage in map(VARIANTS[variant], sizes):
        formats.check_plans([stage.plan], len(stage.entrants))
        yield stage


def random_outcome(plan, chance, forfeits=0.0):
    sides = range(plan.table_sides)
    if chance.random() < forfeits:
        return formats.forfeit_outcome(
            len(sides), chance.sample(sides, chance.randint(1, len(sides)))
        )
    games = []
    while formats.needs_another_game(plan, games):
        pick = chance.choices if plan.draws_possible else chance.sample
        scores = pick(range(0, 500, 50), k=len(sides))
        games.append(game(*scores, deals=(tuple(scores),)))
    return formats.match_outcome(plan, games)


def paired_if_due(stage):
    if stage.plan.format == "manual" and not ready(stage) and not formats.is_complete(stage):
        left = [e.id for e in stage.entrants if e.withdrawal_order is None]
        byes = {left.pop(): Bye()} if len(left) % 2 else {}
        return paired(stage, *zip(left[::2], left[1::2], strict=True), byes=byes)
    return stage


def corrected(stage, key, outcome):
    """A correction that voids whatever it affects."""
    after = with_fixture(stage, key, outcome=outcome)
    for later in formats.affected_by(stage, after):
        after = with_fixture(after, later, pinned=None, outcome=None)
    return after


def check_invariants(stage):
    lineups = formats.resolve(stage)
    assert (
        len(lineups) == len({(f.round, f.position) for f in stage.fixtures}) == len(stage.fixtures)
    )
    seats = [(f.round, entry) for f in stage.fixtures for entry in lineups[f.key].entries]
    assert len(seats) == len(set(seats))
    due = [e for each in lineups.values() if each.state is State.READY for e in each.entries]
    assert not {e.id for e in stage.entrants if e.withdrawal_order}.intersection(due)
    format = formats.FORMATS[stage.plan.format]
    if format.elimination or not format.drawn_whole:
        assert len(due) == len(set(due))


def check_calm_promises(stage):
    size, format = len(stage.entrants), stage.plan.format
    tables = [each for each in formats.resolve(stage).values() if each.outcome]
    played = [each.entries for each in tables if each.outcome.kind is OutcomeKind.PLAYED]
    met = Counter(frozenset(two) for table in played for two in combinations(table, 2))
    rows = formats.rank(stage, explain=False)
    (estimate,) = formats.estimate([stage.plan], size)
    if format == "double_elimination":
        assert [row.losses for row in rows[1:]] == [2] * (size - 1)
        assert len(played) == estimate.matches - 1 + rows[0].losses
    elif format != "open_play" and stage.plan.cut_tie is CutTie.LOT:
        assert len(played) == estimate.matches
    if formats.FORMATS[format].elimination:
        assert formats.champion([stage]) == rows[0].entry
    if format == "round_robin" and stage.plan.cut_tie is CutTie.LOT:
        group_mates = {
            frozenset((a.entry, b.entry)) for a, b in combinations(rows, 2) if a.group == b.group
        }
        assert met == dict.fromkeys(group_mates, 1)
        dealt = Counter(table[0] for table in played)
        assert all(abs(2 * dealt[row.entry] - row.played) <= 1 for row in rows)
    if format in ("swiss", "duplicate") and stage.plan.table_sides == 2:
        assert set(met.values()) == {1}
        assert set(Counter(f.sources for f in stage.fixtures if f.bye).values()) <= {1}
    if format == "open_play":
        assert sorted(row.played for row in rows)[1:] == [4] * (size - 1)


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_format_keeps_its_promises(variant):
    chance = random.Random(variant)

    def play(stage):
        return with_results(paired_if_due(stage), lambda *_: random_outcome(stage.plan, chance))

    for stage in stages(variant):
        check_calm_promises(played_out(stage, play))


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_format_ends_through_forfeits_withdrawals_and_corrections(variant):
    chance = random.Random(variant)

    def play(stage):
        stage = paired_if_due(stage)
        staying = [e.id for e in stage.entrants if e.withdrawal_order is None]
        if staying and chance.random() < 0.4:
            annulled = formats.FORMATS[stage.plan.format].can_annul and chance.random() < 0.5
            stage = withdrawn(stage, chance.choice(staying), annulled=annulled)
        check_invariants(stage)
        stage = with_results(stage, lambda *_: random_outcome(stage.plan, chance, 0.1))
        results = [fixture.key for fixture in stage.fixtures if fixture.outcome]
        if results and chance.random() < 0.3:
            stage = corrected(
                stage, chance.choice(results), random_outcome(stage.plan, chance, 0.1)
            )
        return stage

    for stage in stages(variant):
        stage = played_out(stage, play)
        assert formats.draw(stage) == ()
        rows = formats.rank(stage, explain=len(stage.entrants) <= 24)
        assert sorted(row.entry for row in rows) == [e.id for e in stage.entrants]


@pytest.mark.parametrize("variant", [name for name in VARIANTS if name != "playoffs"])
def test_a_correction_ends_as_if_the_right_result_had_come_first(variant):
    for stage in stages(variant):
        plan = stage.plan

        def truth(fixture, lineup, plan=plan):
            return random_outcome(plan, random.Random(f"{fixture.key}{lineup.sides}"), 0.1)

        def play(stage):
            return with_results(paired_if_due(stage), truth)

        chance = random.Random(len(stage.entrants))
        stage = paired_if_due(drawn(stage))
        key = chance.choice(list(ready(stage)))
        mistaken = played_out(recorded(stage, key, random_outcome(plan, chance, 0.2)), play)
        wrong = next(fixture for fixture in mistaken.fixtures if fixture.key == key)
        mended = corrected(mistaken, key, truth(wrong, formats.resolve(stage)[key]))

        # Pairings that were made from the wrong result stand, so both runs are given them.
        blank = tuple(replace(f, pinned=None, outcome=None) for f in mistaken.fixtures)
        mended, right = (played_out(s, play) for s in (mended, replace(stage, fixtures=blank)))
        assert formats.resolve(mended) == formats.resolve(right)
        assert formats.rank(mended, explain=False) == formats.rank(right, explain=False)
