from dataclasses import replace

import pytest

from tests.tournaments.formats.stages import (
    A,
    B,
    C,
    D,
    E,
    F,
    H,
    beat,
    by_seeding,
    forfeited,
    joined,
    key_of,
    meetings,
    pairs,
    played_out,
    ranks,
    ready,
    rows_of,
    started,
    with_fixture,
    withdrawn,
)
from tournaments import formats
from tournaments.formats import State
from tournaments.formats.model import OutcomeKind, Placed


def played(stage):
    return [fixture for fixture in stage.fixtures if fixture.outcome]


def test_seeds_are_placed_by_doubling():
    first_round = ready(started("single_elimination", 8)).values()
    assert [entry - 100 for match in first_round for entry in match] == [1, 8, 4, 5, 2, 7, 3, 6]


def test_the_top_seeds_get_the_byes():
    lineups = formats.resolve(started("single_elimination", 6)).values()
    byes = [each for each in lineups if each.outcome and each.outcome.kind is OutcomeKind.BYE]
    assert [bye.entries for bye in byes] == [(A,), (B,)]


def test_waiting_for_an_undecided_quarter_final_is_not_a_bye():
    semi = formats.resolve(beat(started("single_elimination", 8), A, H))["W2-1"]
    assert (semi.state, semi.sides) == (State.WAITING, ((A,), None))


def test_a_double_forfeit_in_one_semi_final_crowns_the_winner_of_the_other():
    stage = started("single_elimination", 4)
    stage = beat(forfeited(stage, key_of(stage, A, D), A, D), C, B)
    assert formats.champion([stage]) == C
    assert [rows_of(stage)[entry].losses for entry in (A, D)] == [1, 1]


def test_a_final_that_both_forfeit_has_no_champion():
    stage = forfeited(started("single_elimination", 2), "F-1", A, B)
    assert formats.is_complete(stage)
    assert formats.champion([stage]) is None


def test_rank_is_how_far_an_entry_got():
    stage = played_out(started("single_elimination", 8))
    assert [rank for _, rank in ranks(stage)] == [1, 2, 3, 3, 5, 5, 5, 5]


def test_the_third_place_match_is_independent_of_the_final():
    stage = by_seeding(started("single_elimination", 4, {"third_place": True}))
    stage = beat(stage, B, A)
    assert not formats.is_complete(stage)
    assert ranks(beat(stage, D, C)) == [("B", 1), ("A", 2), ("D", 3), ("C", 4)]


def test_in_a_double_elimination_of_seven_a_loser_who_meets_a_bye_moves_on():
    stage = by_seeding(started("double_elimination", 7))
    lineups = formats.resolve(stage)
    assert lineups["L1-1"].outcome.kind is OutcomeKind.BYE
    assert (E,) in lineups["L2-1"].sides
    assert len(played(played_out(stage))) == 12


def reach_the_grand_final(**options):
    stage = started("double_elimination", 4, options)
    return by_seeding(by_seeding(by_seeding(stage)))


def test_a_second_final_is_played_when_the_losers_champion_wins_the_first():
    stage = beat(reach_the_grand_final(), B, A)
    assert meetings(stage) == pairs("AB")
    assert formats.champion([stage]) is None
    assert ranks(beat(stage, A, B)) == [("A", 1), ("B", 2), ("C", 3), ("D", 4)]


def test_the_second_final_is_void_when_the_unbeaten_side_wins():
    stage = beat(reach_the_grand_final(), A, B)
    assert formats.resolve(stage)["R-1"].state is State.VOID
    assert formats.champion([stage]) == A


def test_without_a_reset_one_final_decides():
    assert formats.champion([beat(reach_the_grand_final(reset=False), B, A)]) == B


def test_losers_drop_reversed_then_reversed_by_halves_then_with_halves_swapped():
    stage = started("double_elimination", 128)

    def drops(name):
        found = [f.sources[0].fixture for f in stage.fixtures if f.key.startswith(f"{name}-")]
        return [int(key.split("-")[1]) for key in found]

    assert drops("L2") == list(range(32, 0, -1))
    assert drops("L4") == [*range(8, 0, -1), *range(16, 8, -1)]
    assert drops("L6") == [5, 6, 7, 8, 1, 2, 3, 4]
    assert drops("L8") == [1, 2, 3, 4]


def test_a_withdrawn_entry_forfeits_in_both_halves():
    stage = played_out(withdrawn(started("double_elimination", 4), A))
    assert rows_of(stage)[A].losses == 2
    assert not any((A,) in fixture.pinned for fixture in played(stage))


def test_matches_and_rounds_have_names():
    single = started("single_elimination", 16, {"third_place": True})
    assert list(formats.round_names(single).values()) == [
        "Round of 16",
        "Quarter-final",
        "Semi-final",
        "Final and third place",
    ]
    double = started("double_elimination", 8)
    assert formats.round_names(double)[3] == "Winners' final and losers' round 2"
    assert formats.source_labels(single)[Placed("W2-4", 1)] == "Winner of match 12"
    assert formats.source_labels(single)[Placed("W3-1", 2)] == "Loser of match 13"


def test_the_top_two_of_each_table_of_four_go_on_and_are_parted():
    stage = started("single_elimination", 16, table_sides=4, side_seats=1)
    first = meetings(stage)
    second = meetings(by_seeding(stage))
    assert set().union(*second) == set(range(101, 109))
    assert all(len(old & new) == 1 for old in first for new in second)
    assert [row.rank for row in formats.rank(played_out(stage))][:6] == [1, 2, 3, 4, 5, 5]


def test_a_table_of_four_plays_on_with_a_bot_for_a_withdrawn_entry():
    stage = withdrawn(started("single_elimination", 4, table_sides=4, side_seats=1), B)
    (table,) = formats.resolve(stage).values()
    assert (table.state, table.sides, table.bots) == (
        State.READY,
        ((A,), (), (C,), (D,)),
        (0, 1, 0, 0),
    )
    assert ranks(by_seeding(stage))[-1] == ("B", 4)


@pytest.mark.parametrize("format", ["single_elimination", "double_elimination"])
def test_a_late_entry_takes_a_bye_whose_next_match_has_not_begun(format):
    stage = started(format, 6)
    assert formats.open_byes(stage) == (("W1-3", 1), ("W1-1", 1))
    stage = beat(beat(stage, C, F), B, C)
    assert formats.open_byes(stage) == (("W1-1", 1),)
    with pytest.raises(formats.WrongMomentError):
        formats.take_bye(joined(stage), ("W1-3", 1), 7)
    taken = formats.take_bye(joined(stage), ("W1-1", 1), 7)
    stage = with_fixture(joined(stage), taken.key, sources=taken.sources)
    assert pairs("AG") <= meetings(stage)
    assert not formats.admits_late_entry(stage)


def test_only_an_entry_that_is_out_can_buy_back():
    stage = beat(started("single_elimination", 7), D, E)
    with pytest.raises(formats.PairingError, match="already has a place"):
        formats.take_bye(stage, ("W1-1", 1), 4)
    taken = formats.take_bye(stage, ("W1-1", 1), 5)
    stage = replace(stage, fixtures=(taken, *stage.fixtures[1:]))
    assert rows_of(played_out(beat(stage, E, A)))[E].rank == 3
