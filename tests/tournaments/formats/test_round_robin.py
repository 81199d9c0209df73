from tests.tournaments.formats.stages import (
    A,
    B,
    D,
    E,
    H,
    beat,
    drawn,
    joined,
    meetings,
    played_out,
    ready,
    rows_of,
    started,
    withdrawn,
)
from tournaments import formats
from tournaments.formats import State


def test_groups_are_filled_by_snake_seeding():
    rows = formats.rank(started("round_robin", 8, {"groups": 2}))
    assert [row.entry for row in rows if row.group == 1] == [A, D, E, H]


def test_sitting_out_earns_nothing():
    rows = formats.rank(played_out(started("round_robin", 5)))
    assert [(row.played, row.points) for row in rows] == [(4, 4), (4, 3), (4, 2), (4, 1), (4, 0)]


def test_the_second_cycle_changes_who_deals_first():
    matches = [tuple(m) for m in ready(started("round_robin", 4, {"cycles": 2})).values()]
    assert len(set(matches)) == 12


def test_an_annulled_entrys_match_counts_for_nobody():
    stage = withdrawn(beat(started("round_robin", 4), A, D), D, annulled=True)
    assert {(row.played, row.points, row.points_for) for row in formats.rank(stage)} == {(0, 0, 0)}
    assert [each.state for each in formats.resolve(stage).values()].count(State.VOID) == 3


def test_a_withdrawal_forfeits_the_rest_and_adds_no_game_points():
    rows = rows_of(withdrawn(beat(started("round_robin", 4), D, A), D))
    assert (rows[D].wins, rows[D].losses) == (1, 2)
    assert (rows[B].wins, rows[B].points, rows[B].points_for) == (1, 1, 0)


def test_a_late_entry_meets_whoever_would_have_sat_out():
    stage = started("round_robin", 5)
    assert formats.admits_late_entry(stage)
    stage = drawn(joined(stage))
    assert len(meetings(stage)) == 15
    assert not formats.admits_late_entry(stage)
