import pytest

from tests.tournaments.formats.stages import (
    NAMES,
    A,
    B,
    D,
    E,
    H,
    beat,
    by_seeding,
    drawn,
    meetings,
    pairs,
    played_out,
    ready,
    rows_of,
    started,
    with_fixture,
    withdrawn,
)
from tournaments import formats


def test_the_corrected_winner_takes_the_place_in_the_final():
    before = beat(started("single_elimination", 4), A, D)
    after = beat(before, D, A, key="W1-1")
    assert formats.resolve(after)["F-1"].sides == ((D,), None)
    assert formats.affected_by(before, after) == ()


def test_a_correction_names_every_played_match_that_follows_from_it():
    before = played_out(started("single_elimination", 8))
    assert formats.affected_by(before, beat(before, H, A, key="W1-1")) == ("W2-1", "F-1")


def test_a_corrected_score_with_the_same_winner_affects_nothing():
    before = played_out(started("double_elimination", 8))
    assert formats.affected_by(before, beat(before, A, H, (510, 0), key="W1-1")) == ()


def test_a_second_final_that_was_never_needed_is_affected():
    before = started("double_elimination", 2)
    before = beat(beat(beat(before, A, B), B, A), B, A)
    assert formats.affected_by(before, beat(before, A, B, key="F-1")) == ("R-1",)


def test_later_matches_left_to_stand_keep_each_entry_in_the_bracket_once():
    before = beat(by_seeding(started("double_elimination", 4)), A, B)
    kept = with_fixture(beat(before, D, A, key="W1-1"), "W1-1", onward_places=(1, 2))
    assert meetings(kept) == meetings(before) == pairs("CD")
    assert rows_of(kept)[D].wins == 1


def test_swiss_rounds_already_paired_stand():
    before = played_out(started("swiss", 8))
    assert formats.affected_by(before, beat(before, E, A, key="R1-1")) == ()


@pytest.mark.parametrize("format", formats.FORMATS)
def test_a_stage_ends_with_its_standings_when_everyone_withdraws(format):
    stage = started(format, 8)
    if not formats.FORMATS[format].same_deals:
        stage = drawn(by_seeding(stage))
    stage = withdrawn(stage, *NAMES)
    assert (formats.draw(stage), ready(stage)) == ((), {})
    assert formats.is_complete(stage)
    assert len(formats.rank(stage)) == 8
    assert formats.champion([stage]) is None


def test_of_two_that_have_withdrawn_the_one_that_stayed_longer_keeps_its_forfeit_win():
    rows = rows_of(withdrawn(started("round_robin", 2), A, B))
    assert (rows[A].wins, rows[B].wins) == (0, 1)


@pytest.mark.parametrize("format", ["single_elimination", "round_robin", "swiss"])
def test_sides_in_a_round_not_yet_begun_can_be_swapped(format):
    stage = started(format, 8)
    one, other = stage.fixtures[:2]
    formats.check_swap(stage, (one.key, 1), (other.key, 0))
    with pytest.raises(formats.WrongMomentError):
        formats.check_swap(by_seeding(stage), (one.key, 1), (other.key, 0))


@pytest.mark.parametrize(
    ("stage", "first", "second", "refusal"),
    [
        (started("single_elimination", 4), ("W1-1", 0), ("F-1", 0), "before the one it comes from"),
        (started("round_robin", 4), ("R1-1", 0), ("R2-2", 0), "twice in round"),
        (started("round_robin", 4, {"groups": 2}), ("R1-1", 0), ("R1-2", 0), "within a group"),
        (started("double_elimination", 4), ("W2-1", 0), ("L1-1", 0), "losers' bracket"),
        (started("swiss", 4), ("R1-1", 0), ("R1-1", 0), "two different sides"),
        (started("swiss", 4), ("R1-1", 0), ("R1-1", 2), "in this stage"),
    ],
)
def test_a_swap_that_would_break_the_stage_is_refused(stage, first, second, refusal):
    with pytest.raises(formats.PairingError, match=refusal):
        formats.check_swap(stage, first, second)
