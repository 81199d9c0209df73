from collections import Counter
from itertools import combinations, product

import pytest

from tests.tournaments.formats.stages import (
    A,
    B,
    C,
    D,
    played_out,
    started,
)
from tournaments import formats
from tournaments.formats import State


def tallies(stage):
    partners, opponents, played = Counter(), Counter(), Counter()
    for lineup in formats.resolve(stage).values():
        partners.update(frozenset(side) for side in lineup.sides)
        opponents.update(map(frozenset, product(*lineup.sides)))
        played.update(lineup.entries)
    return partners, opponents, [played[entrant.id] for entrant in stage.entrants]


@pytest.mark.parametrize("size", [size for size in range(4, 65) if size % 4 < 2])
def test_a_full_schedule_partners_everyone_once_and_opposes_everyone_twice(size):
    partners, opponents, _ = tallies(started("rotating_partners", size))
    everyone = [frozenset(two) for two in combinations(range(101, 101 + size), 2)]
    assert partners == dict.fromkeys(everyone, 1)
    assert opponents == dict.fromkeys(everyone, 2)


@pytest.mark.parametrize("size", [6, 7, 10, 11, 14, 15, 18, 22, 27, 58, 63])
def test_other_counts_all_play_equally_often_with_no_partner_twice(size):
    partners, opponents, played = tallies(started("rotating_partners", size))
    assert max(partners.values()) == 1
    assert max(opponents.values()) <= (2 if size % 2 else 3)
    assert len(set(played)) == 1


@pytest.mark.parametrize("size", [5, 6, 7, 9, 10, 11, 14])
def test_sit_outs_are_shared_evenly_over_any_number_of_rounds(size):
    for rounds in range(1, size):
        partners, _, played = tallies(started("rotating_partners", size, {"rounds": rounds}))
        assert max(partners.values()) == 1
        assert max(played) - min(played) <= 1


def test_a_short_schedule_repeats_no_opponent_when_it_need_not():
    _, opponents, _ = tallies(started("rotating_partners", 16, {"rounds": 4}))
    assert max(opponents.values()) == 1


def test_bots_can_fill_the_last_table():
    stage = started("rotating_partners", 5, {"sit_outs": "bots"})
    lineups = formats.resolve(stage).values()
    assert {lineup.state for lineup in lineups} == {State.READY}
    assert all(sum(lineup.bots) + len(lineup.entries) == 4 for lineup in lineups)
    assert {row.played for row in formats.rank(played_out(stage))} == {7}


def test_each_player_keeps_their_own_score():
    rows = formats.rank(played_out(started("rotating_partners", 4)))
    assert [(row.entry, row.wins) for row in rows] == [(A, 3), (B, 1), (C, 1), (D, 1)]
