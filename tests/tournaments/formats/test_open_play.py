from dataclasses import replace

from tests.tournaments.formats.stages import (
    A,
    B,
    C,
    D,
    beat,
    by_seeding,
    drawn,
    joined,
    meetings,
    new_stage,
    pairs,
    played_out,
    started,
    with_entrant,
)
from tournaments import formats


def test_entries_are_seated_in_queue_order_as_tables_open():
    stage = started("open_play", 6, {"tables": 2})
    assert meetings(stage) == pairs("AB", "CD")
    assert formats.draw(stage) == ()
    stage = with_entrant(with_entrant(beat(stage, A, B), A, queue_order=1), B, queue_order=2)
    assert meetings(drawn(stage)) == pairs("CD", "EF")


def test_two_who_have_just_met_wait_and_then_winners_meet_winners():
    stage = beat(started("open_play", 4), A, B)
    assert formats.draw(stage) == ()
    assert meetings(drawn(beat(stage, D, C))) == pairs("AD", "BC")


def test_a_rematch_is_seated_when_nobody_else_can_come():
    assert meetings(drawn(by_seeding(started("open_play", 2)))) == pairs("AB")


def test_entries_rest_return_and_join():
    stage = drawn(with_entrant(new_stage("open_play", 3), A, resting=True))
    assert meetings(stage) == pairs("BC")
    assert meetings(drawn(joined(with_entrant(stage, A, resting=False)))) == pairs("BC", "AD")


def test_after_time_nobody_is_seated_and_the_last_game_ends_the_stage():
    stage = replace(beat(started("open_play", 5), A, B), closed=True)
    assert formats.draw(stage) == ()
    assert not formats.is_complete(stage)
    assert formats.is_complete(beat(stage, C, D))


def test_the_cap_on_games_ends_the_stage():
    rows = formats.rank(played_out(new_stage("open_play", 4, {"max_games": 3})))
    assert [(row.played, row.wins) for row in rows] == [(3, 3), (3, 2), (3, 1), (3, 0)]
