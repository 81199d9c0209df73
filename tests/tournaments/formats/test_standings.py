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
    forfeited,
    game,
    new_stage,
    paired,
    played_out,
    ranks,
    recorded,
    rows_of,
    started,
    with_entrant,
    withdrawn,
)
from tournaments import formats
from tournaments.formats.model import Bye, GameScore, Points


def with_plan(stage, **changes):
    return replace(stage, plan=replace(stage.plan, **changes))


def values(stage, name):
    rows = rows_of(with_plan(stage, tiebreaks=(name,)))
    return [rows[entry].tiebreaks[name] for entry in sorted(rows)]


def three_way_tie():
    stage = started("round_robin", 4)
    for winner, loser, conceded in [
        (A, B, 400),
        (B, C, 100),
        (C, A, 300),
        (A, D, 0),
        (B, D, 0),
        (C, D, 0),
    ]:
        stage = beat(stage, winner, loser, (500, conceded))
    return stage


def test_when_head_to_head_separates_nobody_point_difference_decides():
    rows = formats.rank(three_way_tie(), NAMES)
    assert [(row.entry, row.decided_by) for row in rows] == [
        (B, "point_difference"),
        (A, "point_difference"),
        (C, "point_difference"),
        (D, None),
    ]
    assert rows[0].tiebreaks == {"head_to_head": 1, "point_difference": 800, "points_for": 1400}
    assert rows[0].reason == "Above A on a tiebreak: Point difference, 800 to 400."
    assert rows[0].working["head_to_head"] == ("A: 0", "C: 1", "Total: 1")
    assert rows[2].reason == "Above D on points, 2 to 0."


def test_entries_that_nothing_separates_share_a_rank():
    stage = with_plan(three_way_tie(), tiebreaks=("head_to_head", "wins"))
    assert ranks(stage) == [("A", 1), ("B", 1), ("C", 1), ("D", 4)]


def test_the_margin_of_one_game_can_be_capped():
    assert values(with_plan(three_way_tie(), margin_cap=150), "point_difference") == [
        100,
        200,
        150,
        -450,
    ]


def level_on_points(stage):
    for row in formats.rank(stage):
        stage = with_entrant(stage, row.entry, adjustment=10 - row.points)
    return with_plan(stage, tiebreaks=("head_to_head",))


def test_head_to_head_is_applied_again_to_those_still_level():
    stage = started("round_robin", 4)
    for winner, loser in [(B, A), (A, C), (A, D), (B, C), (D, B), (C, D)]:
        stage = beat(stage, winner, loser)
    assert ranks(level_on_points(stage)) == [("B", 1), ("A", 2), ("C", 3), ("D", 4)]


def test_head_to_head_averages_repeat_meetings():
    stage = new_stage("manual", 3)
    for winner, loser in [(A, B), (A, B), (B, A), (B, C), (C, A)]:
        stage = beat(paired(stage, (winner, loser)), winner, loser)
    assert values(level_on_points(stage), "head_to_head") == [0.6667, 1.3333, 1]


def test_head_to_head_is_skipped_unless_all_have_met():
    stage = level_on_points(beat(beat(started("round_robin", 3), A, B), A, C))
    assert [rank for _, rank in ranks(stage)] == [1, 1, 1]
    assert rows_of(stage)[A].working["head_to_head"] == (
        "Skipped, because the tied entries have not all met.",
    )


def two_winners(first, second, *tiebreaks):
    stage = paired(new_stage("manual", 4, tiebreaks=tiebreaks), (A, C), (B, D))
    for key, score in (("R1-1", first), ("R1-2", second)):
        stage = recorded(stage, key, formats.match_outcome(stage.plan, [score]))
    top = formats.rank(stage)[0]
    return top.entry, top.decided_by


def test_score_tiebreaks_are_skipped_where_a_tied_entry_has_a_game_without_scores():
    assert two_winners(GameScore((1, 2)), game(500, 0), "point_difference", "seed") == (A, "seed")


@pytest.mark.parametrize("name", ["fewest_sets", "fewest_bags", "points_against"])
def test_fewer_is_better_for_sets_bags_and_points_against(name):
    first = game(500, 400, sets=(2, 0), bags=(7, 0))
    assert two_winners(first, game(500, 300, sets=(1, 5), bags=(6, 9)), name) == (B, name)


def test_sheet_tiebreaks_are_skipped_where_a_tied_entry_has_no_sheet():
    assert two_winners(game(500, 0, sets=(3, 0)), game(500, 0), "fewest_sets", "seed") == (
        A,
        "seed",
    )


def test_game_difference_counts_the_games_of_a_series():
    stage = paired(new_stage("manual", 2, best_of=3), (A, B))
    outcome = formats.match_outcome(stage.plan, [game(1, 0), game(0, 1), game(1, 0)])
    assert values(recorded(stage, "R1-1", outcome), "game_difference") == [1, -1]


def swiss_with_unplayed_rounds():
    """A has 3 points, B 1, C 1½, D 1 (and withdraws after round 2) and E 1."""
    stage = new_stage("manual", 5, {"rounds": 3})
    stage = beat(beat(paired(stage, (A, B), (C, D), byes={E: Bye()}), A, B), D, C)
    stage = paired(stage, (A, D), (B, E), byes={C: Bye(0.5, requested=True)})
    stage = forfeited(beat(stage, A, D), "R2-2", E)
    stage = paired(withdrawn(stage, D), (A, E), (B, C))
    return beat(beat(stage, A, E), C, B)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        # To its opponents D has 1½, as the round since it left is a draw.
        ("buchholz", [1 + 1.5 + 1, 3 + 1 + 1.5, 1.5 + 1.5 + 1, 1.5 + 3 + 1, 1 + 1 + 3]),
        # C's requested bye goes, though B has fewer points.
        ("buchholz_cut1", [2.5, 4.5, 2.5, 4.5, 4]),
        ("median_buchholz", [1, 1.5, 1, 1.5, 1]),
        ("sonneborn_berger", [3.5, 1, 1.5 * 0.5 + 1, 1.5, 1]),
    ],
)
def test_unplayed_rounds_follow_the_fide_rules(name, expected):
    assert values(swiss_with_unplayed_rounds(), name) == expected


def test_the_working_shows_each_round():
    rows = rows_of(with_plan(swiss_with_unplayed_rounds(), tiebreaks=("buchholz_cut1",)))
    assert rows[C].working["buchholz_cut1"] == (
        "Round 1, D, with a draw for each round since withdrawing, 1 in all: 1.5",
        "Round 2, requested bye, so own points: 1.5 (left out)",
        "Round 3, B: 1",
        "Total: 2.5",
    )


def test_points_are_adjustable():
    stage = started("round_robin", 3, draws_possible=True, points=Points(win=3, draw=1))
    stage = with_entrant(beat(beat(stage, A, B), B, C, (400, 400)), C, adjustment=-0.5)
    assert [(row.points, row.draws) for row in formats.rank(stage)] == [(3, 0), (1, 1), (0.5, 1)]


def test_the_lot_depends_only_on_the_stored_seed():
    def order(seed):
        return tuple(ranks(started("round_robin", 8, tiebreaks=("lot",), random_seed=seed)))

    assert order(1) == order(1) != order(2)
    assert [rank for _, rank in order(1)] == list(range(1, 9))


def test_a_disqualified_entry_keeps_its_row_at_the_bottom():
    stage = withdrawn(played_out(started("round_robin", 3)), A, disqualified=True)
    assert ranks(stage) == [("B", 1), ("C", 2), ("A", 3)]
