from dataclasses import replace

import pytest

from tests.tournaments.formats.stages import (
    NAMES,
    A,
    B,
    C,
    D,
    E,
    beat,
    drawn,
    key_of,
    played_out,
    started,
    withdrawn,
)
from tournaments import formats
from tournaments.formats import State
from tournaments.formats.model import CutTie, Entrant, Plan, Stage

KNOCK_OUT = Plan("single_elimination")


def following(stage, plan=KNOCK_OUT):
    going_on = formats.qualifiers(stage, plan)
    return drawn(Stage(plan, tuple(Entrant(e, seed) for seed, e in enumerate(going_on, 1))))


@pytest.mark.parametrize("groups", [2, 3, 4, 5, 6, 7, 8, 11, 16, 32])
def test_two_from_one_group_can_meet_only_in_the_final(groups):
    stage = played_out(started("round_robin", 3 * groups, {"groups": groups}, advance=2))
    group = {row.entry: row.group for row in formats.rank(stage)}
    bracket = following(stage)
    lineups = formats.resolve(bracket)
    lines = [side for f in bracket.fixtures if f.round == 1 for side in lineups[f.key].sides]
    top_half = [group[side[0]] for side in lines[: len(lines) // 2] if side]
    assert sorted(top_half) == list(range(1, groups + 1))


def test_a_withdrawn_entry_is_passed_over():
    stage = withdrawn(played_out(started("round_robin", 4, advance=2)), B)
    assert formats.qualifiers(stage, KNOCK_OUT) == [A, C]


def test_without_a_cut_everyone_goes_on():
    assert formats.qualifiers(played_out(started("round_robin", 3)), KNOCK_OUT) == [A, B, C]


def all_level(**plan):
    stage = started("round_robin", 3, advance=2, **plan)
    return beat(beat(beat(stage, A, B), B, C), C, A)


def test_a_tie_at_the_cut_is_decided_by_lot():
    cuts = {tuple(formats.qualifiers(all_level(random_seed=s), KNOCK_OUT)) for s in range(20)}
    assert cuts == {(A, B), (A, C), (B, C)}


def test_a_tie_at_the_cut_can_be_played_off():
    stage = all_level(cut_tie=CutTie.PLAYOFF)
    assert not formats.is_complete(stage)
    stage = beat(drawn(stage), C, B)
    assert formats.is_complete(stage)
    assert formats.qualifiers(stage, KNOCK_OUT) == [A, C]
    assert [(r.points, r.decided_by) for r in formats.rank(stage)] == [(1, "playoff")] * 3


def test_a_correction_that_undoes_the_tie_undoes_its_play_off():
    stage = drawn(all_level(cut_tie=CutTie.PLAYOFF))
    playoff = key_of(stage, B, C)
    key = key_of(started("round_robin", 3), A, C)
    assert formats.resolve(beat(stage, A, C, key=key))[playoff].state is State.VOID
    stage = beat(stage, C, B)
    assert formats.affected_by(stage, beat(stage, A, C, key=key)) == (playoff,)


def test_the_final_ranking_is_by_last_stage_reached_and_then_rank_there():
    groups = played_out(started("round_robin", 8, {"groups": 2}, advance=2))
    stages = [groups, played_out(following(groups))]
    rows = formats.overall(stages, NAMES)
    assert [(row.rank, row.stage) for row in rows] == [
        (1, 2),
        (2, 2),
        (3, 2),
        (3, 2),
        (5, 1),
        (5, 1),
        (7, 1),
        (7, 1),
    ]
    assert rows[3].reason == "Above E, having reached a later stage."
    assert formats.champion(stages) == A


def test_groups_are_kept_until_a_second_stage_begins():
    stages = [started("round_robin", 4, {"groups": 2}), Stage(KNOCK_OUT, ())]
    assert [row.group for row in formats.overall(stages)] == [1, 1, 2, 2]
    assert formats.champion(stages) is None


def test_a_changed_cut_affects_the_matches_of_the_entry_that_loses_its_place():
    before = played_out(started("single_elimination", 4))
    after = replace(before, entrants=(*before.entrants[:3], Entrant(E, 4)))
    assert formats.affected_by(before, after) == ("W1-1", "F-1")


def test_group_winners_level_on_points_are_seeded_by_their_margins():
    stage = started("round_robin", 4, {"groups": 2}, advance=1)
    stage = beat(beat(stage, A, D, (500, 490)), B, C, (500, 100))
    assert formats.qualifiers(stage, KNOCK_OUT) == [B, A]
