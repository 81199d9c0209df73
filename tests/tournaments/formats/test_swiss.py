import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from tests.tournaments.formats.stages import (
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H,
    beat,
    by_seeding,
    drawn,
    game,
    joined,
    meetings,
    new_stage,
    paired,
    pairs,
    played_out,
    rows_of,
    started,
    with_entrant,
    with_results,
    withdrawn,
)
from tournaments import formats
from tournaments.formats.model import Plan, Seeded


def at_random(chance):
    def play(stage):
        sides = stage.plan.table_sides
        return with_results(
            stage,
            lambda *_: formats.match_outcome(stage.plan, [game(*chance.sample(range(500), sides))]),
        )

    return play


def times_met(stage):
    lineups = formats.resolve(stage).values()
    return Counter(frozenset(two) for each in lineups for two in combinations(each.entries, 2))


def byes(stage):
    return [100 + f.sources[0].seeds[0] for f in stage.fixtures if f.bye]


def test_the_top_half_meets_the_bottom_half_and_the_lowest_has_the_bye():
    stage = started("swiss", 7)
    assert (meetings(stage), byes(stage)) == (pairs("AD", "BE", "CF"), [G])


def test_winners_meet_winners():
    assert meetings(drawn(by_seeding(started("swiss", 8)))) == pairs("AC", "BD", "EG", "FH")


def test_the_leader_is_not_given_the_bye_to_even_the_scores():
    stage = drawn(by_seeding(drawn(by_seeding(started("swiss", 5)))))
    assert A not in byes(stage)


@pytest.mark.parametrize("seed", range(8))
def test_a_swiss_of_four_ends_with_the_only_pairs_left(seed):
    play = at_random(random.Random(seed))
    stage = new_stage("manual", 4)
    stage = play(paired(play(paired(stage, (A, B), (C, D))), (A, C), (B, D)))
    stage = drawn(replace(stage, plan=Plan("swiss")))
    assert meetings(stage) == pairs("AD", "BC")


@pytest.mark.parametrize("seed", range(8))
def test_in_five_rounds_each_of_five_has_one_bye_worth_a_win(seed):
    stage = played_out(new_stage("swiss", 5, {"rounds": 5}), at_random(random.Random(seed)))
    assert sorted(byes(stage)) == [A, B, C, D, E]
    rows = formats.rank(stage)
    assert sum(row.points for row in rows) == sum(row.wins for row in rows) == 15


@pytest.mark.parametrize("size", [*range(6, 17), 19, 24])
def test_looking_ahead_lets_a_swiss_run_to_a_whole_round_robin(size):
    for seed in range(3):
        stage = new_stage("swiss", size, {"rounds": size - 1 + size % 2})
        stage = played_out(stage, at_random(random.Random(seed)))
        assert list(times_met(stage).values()) == [1] * (size * (size - 1) // 2)


def every_round(entries):
    if not entries:
        yield frozenset()
    for other in entries[1:]:
        for rest in every_round([entry for entry in entries[1:] if entry != other]):
            yield rest | {frozenset((entries[0], other))}


@pytest.mark.parametrize("seed", range(12))
def test_each_round_has_the_least_point_gap_of_those_that_leave_a_future(seed):
    rounds = list(every_round([A, B, C, D, E, F, G, H]))

    @cache
    def has_future(met, left):
        return not left or any(has_future(met | r, left - 1) for r in rounds if not r & met)

    stage = new_stage("swiss", 8, {"rounds": 7})
    play = at_random(random.Random(seed))
    for left in range(6, -1, -1):
        met, rows = frozenset(times_met(stage)), rows_of(stage)
        gaps = {
            r: sum(abs(rows[a].points - rows[b].points) for a, b in r)
            for r in rounds
            if not r & met and has_future(met | r, left)
        }
        stage = drawn(stage)
        assert gaps[frozenset(meetings(stage))] == min(gaps.values())
        stage = play(stage)


def test_a_rematch_that_cannot_be_avoided_is_paired_and_noted():
    stage = drawn(withdrawn(by_seeding(started("swiss", 4)), B, D))
    assert meetings(stage) == pairs("AC")
    assert stage.fixtures[-1].note == "A rematch could not be avoided."


def test_the_next_round_waits_for_the_last_result():
    assert formats.draw(beat(started("swiss", 4), A, C)) == ()


@pytest.mark.parametrize("agreed", [0.5, 1])
def test_a_requested_bye_earns_what_was_agreed_and_is_never_a_win(agreed):
    stage = drawn(with_entrant(new_stage("swiss", 5), A, requested_byes={1: agreed}))
    assert meetings(stage) == pairs("BD", "CE")
    assert (rows_of(stage)[A].points, rows_of(stage)[A].wins) == (agreed, 0)


def test_entries_are_kept_apart():
    stage = drawn(with_entrant(new_stage("swiss", 8), E, keep_apart=frozenset({A})))
    assert not pairs("AE") & meetings(stage)


def test_a_late_entry_may_take_the_bye_or_join_the_next_round():
    stage = joined(started("swiss", 5))
    (slot,) = formats.open_byes(stage)
    taken = formats.take_bye(stage, slot, 6)
    assert (taken.sources, taken.bye) == ((Seeded((5,)), Seeded((6,))), None)
    assert F in set().union(*meetings(drawn(by_seeding(stage))))


def test_a_large_field_is_paired_within_its_score_groups():
    stage = new_stage("swiss", 600, {"rounds": 3})
    play = at_random(random.Random(1))
    stage = drawn(play(drawn(play(drawn(stage)))))
    rows = rows_of(stage)
    assert set(times_met(stage).values()) == {1}
    assert [rows[a].points - rows[b].points for a, b in meetings(stage)] == [0] * 300


def test_tables_of_four_avoid_repeat_meetings_and_score_by_place():
    stage = by_seeding(started("swiss", 16, table_sides=4, side_seats=1))
    assert [row.points for row in formats.rank(stage)][::4] == [3, 2, 1, 0]
    assert set(times_met(played_out(stage)).values()) == {1}


def test_bots_fill_short_tables_online_but_a_room_gives_byes():
    online = formats.resolve(started("swiss", 10, table_sides=4, side_seats=1))
    assert sorted(sum(each.bots) for each in online.values()) == [0, 1, 1]
    room = started("swiss", 10, table_sides=4, side_seats=1, online=False)
    assert sorted(byes(room)) == [109, 110]
    assert rows_of(room)[110].points == 3
