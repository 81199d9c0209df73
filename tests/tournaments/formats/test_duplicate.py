from collections import Counter
from itertools import combinations

from tests.tournaments.formats.stages import (
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H,
    forfeited,
    game,
    meetings,
    ready,
    recorded,
    rows_of,
    started,
)
from tournaments import formats


def with_deals(stage, key, *deals):
    totals = [sum(deal[side] for deal in deals) for side in (0, 1)]
    return recorded(stage, key, formats.match_outcome(stage.plan, [game(*totals, deals=deals)]))


def first_round():
    stage = started("duplicate", 6, {"movement": "mitchell", "deals": 2})
    stage = with_deals(stage, "R1-1", (70, 41), (-50, 80))
    return with_deals(stage, "R1-2", (70, 41), (50, 60))


def test_a_pair_scores_one_for_each_worse_result_with_its_cards_and_half_for_each_equal():
    stage = with_deals(first_round(), "R1-3", (-80, 52), (60, 60))
    first, second = formats.deal_results(stage)
    assert [table.values for table in first.tables] == [(29, -29), (29, -29), (-132, 132)]
    assert [table.matchpoints for table in first.tables] == [(1.5, 0.5), (1.5, 0.5), (0, 2)]
    assert [table.matchpoints for table in second.tables] == [(0, 2), (1, 1), (2, 0)]
    rows = rows_of(stage)
    assert [(rows[e].matchpoints, rows[e].points) for e in (A, B)] == [(1.5, 37.5), (2.5, 62.5)]


def test_nothing_of_a_round_shows_until_it_ends():
    assert formats.deal_results(first_round()) == []
    assert {row.points for row in formats.rank(first_round())} == {0}


def test_a_pair_that_forfeits_scores_nothing_on_those_deals():
    stage = forfeited(first_round(), "R1-3", E)
    later = stage
    for key in ("R2-1", "R2-2", "R2-3"):
        later = with_deals(later, key, (50, 50), (50, 50))
    assert (rows_of(later)[E].points, rows_of(later)[F].points) == (33.3333, 50)


def test_in_a_mitchell_each_stationary_pair_meets_each_moving_pair():
    matches = ready(started("duplicate", 8, {"movement": "mitchell"})).values()
    assert {tuple(match) for match in matches} == {
        (a, b) for a in (A, D, E, H) for b in (B, C, F, G)
    }


def test_in_a_howell_of_eight_all_meet_and_hold_the_same_cards_equally_often():
    stage = started("duplicate", 8, {"movement": "howell"})
    assert len(meetings(stage)) == 28
    compared = Counter()
    for number in range(1, 8):
        for side in (0, 1):
            seeds = [f.sources[side].seeds for f in stage.fixtures if f.round == number]
            compared.update(map(frozenset, combinations(seeds, 2)))
    assert list(compared.values()) == [3] * 28
