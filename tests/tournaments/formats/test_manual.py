import pytest

from tests.tournaments.formats.stages import (
    A,
    B,
    C,
    D,
    H,
    by_seeding,
    new_stage,
    paired,
    started,
    withdrawn,
)
from tournaments import formats
from tournaments.formats.model import Bye


def test_the_stage_ends_after_its_rounds():
    stage = started("manual", 4, {"rounds": 1})
    assert (stage.fixtures, formats.is_complete(stage)) == ((), False)
    stage = by_seeding(paired(stage, (B, A), byes={C: Bye(0.5, requested=True)}))
    assert [(row.entry, row.points) for row in formats.rank(stage)][:2] == [(A, 1), (C, 0.5)]
    assert formats.is_complete(stage)
    with pytest.raises(formats.WrongMomentError, match="no rounds left"):
        paired(stage, (A, C))


@pytest.mark.parametrize(
    ("matches", "byes", "refusal"),
    [
        ([], {}, "at least one match"),
        ([(A, B, C)], {}, "match 1 has 3"),
        ([(A, A)], {}, "more than once"),
        ([(A, B)], {B: Bye()}, "more than once"),
        ([(A, H)], {}, "not in this stage"),
        ([(A, D)], {}, "has withdrawn"),
        ([], {A: Bye(-1)}, "0 points or more"),
    ],
)
def test_a_round_that_cannot_be_played_is_refused(matches, byes, refusal):
    with pytest.raises(formats.PairingError, match=refusal):
        formats.pair_by_hand(withdrawn(new_stage("manual", 4), D), matches, byes)


def test_a_round_waits_for_the_one_before():
    with pytest.raises(formats.WrongMomentError, match="Round 1 needs all its results"):
        paired(paired(new_stage("manual", 4), (A, B)), (C, D))


def test_other_formats_are_not_paired_by_hand():
    with pytest.raises(formats.PairingError, match="draws its own rounds"):
        paired(new_stage("swiss", 4), (A, B))
