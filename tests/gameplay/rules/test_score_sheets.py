import copy
import json
import random
from pathlib import Path

import pytest

from gameplay.rules import SheetError, deal_points, resolve_rules, score_sheet, standalone

CASES = json.loads(Path(__file__).with_name("scoring.json").read_text())


def side(bids, tricks, **more):
    return {"bids": bids, "tricks": tricks, **more}


def scored(*sides, start=None, **rules):
    begin = start and [{"score": score} for score in start]
    return score_sheet({"rules": rules, "hands": [list(sides)], "start": begin})


def points(*sides, **rules):
    return [result.points for result in scored(*sides, **rules).hands[0]]


def refusal(*sides, **rules):
    with pytest.raises(SheetError) as caught:
        scored(*sides, **rules)
    return str(caught.value)


def calling(*calls, **scoring):
    return {"bidding": {"calls": calls, "blind_behind": 0}, "scoring": scoring}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_worked_sheet_gets_its_answer(case):
    try:
        outcome = score_sheet(case["sheet"]).to_json()
    except SheetError as error:
        outcome = str(error)
    assert outcome == case.get("answer", case.get("refused"))


def test_lines_explain_how_the_points_were_made():
    sheet = {"start": [{"bags": 9}, {}], "hands": [[side(["nil", 4], [1, 5]), side(8, 7)]]}
    ours, theirs = score_sheet(sheet).hands[0]
    assert ours.lines == (
        ("Bid 4 and made it", 40),
        ("Nil failed", -100),
        ("2 bags", 2),
        ("Penalty for 10 bags", -100),
    )
    assert theirs.lines == (("Bid 8, set 1 short", -80),)


@pytest.mark.parametrize(
    ("scoring", "ours", "expected"),
    [
        ({"nil_win": 50}, side(["nil", 7], [0, 7]), 120),
        ({"nil_loss": 50}, side(["nil", 6], [1, 6]), 11),
        ({"failed_nil_tricks": "ignored"}, side(["nil", 5], [2, 5]), -50),
        ({"blind_nil_win": 150}, side(["blind_nil", 7], [0, 7]), 220),
        ({"blind_nil_loss": 100}, side(["blind_nil", 6], [1, 6]), -39),
        ({"bag_limit": 2, "bag_penalty": 30}, side(5, 7), 22),
        ({"bag_cancel_card": "cut"}, side(["nil", 8], [2, 5], cancel_card=True), -178),
        ({"set_penalty": "shortfall"}, side(9, 7, blind=True), -180),
        ({"set_penalty": "shortfall", "ten_bid": 200}, side(10, 7), -200),
        ({"set_penalty": "shortfall", "set_at_overtricks": 2}, side(5, 7), -50),
        ({"set_penalty": "shortfall"}, side(8, 7, calls={"no_trump": True}), -160),
        ({}, side(6, 7, calls={"no_trump": True}), 121),
        ({"renege": 2}, side(5, 7, renege=True), 50),
        ({}, side(5, 7, points=120, reason="Rainbow"), 120),
    ],
)
def test_a_scoring_option_changes_the_points(scoring, ours, expected):
    bidding = {"blind_behind": 0, "blind_min": 6, "calls": ["no_trump"]}
    assert points(ours, side(6, 6), bidding=bidding, scoring=scoring)[0] == expected


def test_a_blind_ten_wins_double_its_value():
    blind = side(10, 10, blind=True)
    assert points(blind, side(4, 3), preset="new_york", start=[0, 100]) == [400, -40]


@pytest.mark.parametrize(
    ("call", "tricks", "scoring", "expected", "winner"),
    [
        ("moon", [6, 6], {}, -200, None),
        ("moon", [7, 6], {"moon": "game"}, 500, 0),
        ("moon", [6, 6], {"moon": "game"}, -500, None),
        ("blind_moon", [7, 6], {}, 400, None),
        ("blind_moon", [6, 6], {}, -400, None),
        ("double_nil", [0, 0], {}, 500, None),
        ("double_nil", [0, 0], {"double_nil_win": "game"}, 500, 0),
        ("double_nil", [1, 0], {"double_nil_loss": 500}, -500, None),
        ("double_nil", [1, 0], {"double_nil_loss": "game"}, -500, 1),
        ("blind_double_nil", [0, 0], {}, 500, 0),
        ("blind_double_nil", [0, 1], {}, -500, 1),
    ],
)
def test_a_call_that_replaces_the_contract(call, tricks, scoring, expected, winner):
    ours = side(None, tricks, calls={call: expected > 0})
    rules = {**calling(call, **scoring), "ending": {"target": 2000}}
    answer = scored(ours, side(2, 13 - sum(tricks)), **rules)
    result = answer.hands[0][0]
    assert (result.points, result.set, result.bags) == (expected, expected < 0, 0)
    assert answer.winner == winner


def test_a_big_bemo_is_worth_ninety_and_lost_aces_nothing():
    ours = side(9, 9, calls={"big_bemo": True, "aces": False})
    assert points(ours, side(4, 4), **calling("big_bemo", "aces")) == [180, 40]


def test_a_renege_can_lose_the_game_from_in_front():
    answer = scored(side(7, 7, renege=True), side(6, 6), scoring={"renege": "game"}, start=[450, 0])
    assert (answer.winner, answer.end_reason) == (1, "A renege lost the game.")
    assert [total.place for total in answer.totals] == [2, 1]


def test_tricks_go_to_the_named_side_and_no_more_than_the_offender_has():
    sides = side(1, 2, renege=True, to=2), side(8, 8), side(9, 7)
    assert points(*sides, preset="three") == [-10, 80, 90]
    assert points(*sides[:2], side(10, 7), preset="three")[2] == -100


def test_the_dummys_defenders_score_ten_a_trick():
    answer = scored(side(5, 3), side(7, 8, declarer=True), side(None, 2), preset="dummy")
    assert [(result.points, result.bags) for result in answer.hands[0]] == [
        (30, 0),
        (71, 1),
        (20, 0),
    ]


def test_wong_scores_a_one_a_failed_zero_and_a_blind_loss():
    sides = side(1, 1), side(0, 3), side(14, 13, blind=True)
    assert points(*sides, preset="three_wong") == [60, -30, -280]


def test_when_every_side_loses_the_best_score_wins():
    assert scored(side(9, 7), side(8, 6), ending={"sets_in_total": 1}).winner == 1


def test_the_floor_is_checked_before_the_target_and_sets_before_both():
    ending = {"floor": -100, "sets_in_total": 1}
    assert scored(side(8, 7), side(6, 6), ending=ending, start=[900, -200]).winner == 1


def test_a_draw_shares_first_place():
    sides = side(5, 5), side(5, 5), side(2, 2), side(1, 1)
    answer = scored(*sides, preset="solo", ending={"max_hands": 1, "tie": "draw"})
    assert (answer.winner, [total.place for total in answer.totals]) == ("draw", [1, 1, 3, 4])


def test_totals_count_sets_and_every_bag_taken():
    hands = [[side(2, 9), side(5, 4)], [side(2, 7), side(6, 6)]]
    rules = {"scoring": {"bag_points": 0, "bags_as_last_digit": True}}
    ours, theirs = score_sheet({"rules": rules, "hands": hands}).totals
    assert (ours.score, ours.bags, ours.display_score, ours.bags_taken) == (-60, 2, -62, 12)
    assert (theirs.sets, theirs.place) == (1, 1)


def test_any_game_ends_after_a_hundred_hands():
    hands = [[side(8, 7), side(7, 6)]] * 100
    assert score_sheet({"hands": hands[:99]}).winner is None
    assert score_sheet({"hands": hands}).winner == 1


def test_a_sheet_has_at_most_two_hundred_hands():
    level = [[side(8, 7), side(8, 6)]]
    assert score_sheet({"hands": level * 200}).winner == "draw"
    with pytest.raises(SheetError, match="at most 200 hands"):
        score_sheet({"hands": level * 201})


@pytest.mark.parametrize(
    ("ours", "rules", "cause"),
    [
        (side(None, 7), {}, "every side needs its bids"),
        (side(0, 7), {}, "a nil needs each player's bid"),
        (side([1, 2, 3], 7), {}, "bids must be one value for the side, or one for each player"),
        (side(7, 7, bags=1), {}, "a side has no key 'bags'"),
        (side(7, 7, blind=True), {}, "these rules have no blind contracts"),
        (side(6, 7, blind=True), {"preset": "barmore"}, "a blind contract is at least 7"),
        (side(["nil", 7], [0, 7]), {"preset": "super"}, "these rules have no nil"),
        (side([0, 7], [0, 7]), {"preset": "super"}, "a bid is at least 1"),
        (side(["blind_nil", 7], [0, 7]), {"preset": "classic"}, "these rules have no blind nil"),
        (side([3, 4], 7), {"preset": "suicide"}, "in suicide exactly one partner bids nil"),
        (side([6, 5], 7), {"bidding": {"max_contract": 10}}, "the maximum contract is 10"),
        (side(7, 7), {"bidding": {"total_cannot_match": True}}, "the bids may not add up to 13"),
        (side(7, 7), {"preset": "new_york"}, "the first hand bids itself"),
        (side(7, 7, calls={"aces": True}), {}, "these rules have no aces call"),
        (side(None, 7, calls={"moon": True}), calling("moon"), "the moon call does not agree"),
        (side(7, 7, calls={"big_bemo": True}), calling("big_bemo"), "the big bemo call does not"),
        (side(7, 7, points=10, reason="\ud800"), {}, "a reason must be text"),
        (side(7, 7, points=10), {}, "points written in by hand need a reason"),
        (side(7, 7, cancel_card=True), {}, "these rules have no card that cancels a bag"),
    ],
)
def test_an_impossible_hand_is_refused_with_its_cause(ours, rules, cause):
    assert refusal(ours, side(6, 6), **rules).startswith(f"hand 1: {cause}")


def test_three_sides_must_say_who_gets_the_tricks():
    sides = side(5, 5, renege=True), side(6, 6), side(6, 6)
    assert '"to" must name' in refusal(*sides, preset="three")


def test_the_declarer_is_the_highest_bidder():
    sides = side(5, 7, declarer=True), side(6, 3), side(4, 3)
    assert "highest bidder" in refusal(*sides, preset="dummy")


JUNK = [None, True, -1, 1.5, 10**40, "", "nil", [], [[]], [None, {}], {}, {"moon": 1}, 0, 2]
KEYS = ["bids", "tricks", "calls", "to", "points", "reason", "blind", "renege", "time_up", "start"]


def test_a_mangled_sheet_is_scored_or_refused_and_never_crashes():
    rng, refused = random.Random(1), 0
    for _ in range(4000):
        root = node = [copy.deepcopy(rng.choice(CASES)["sheet"])]
        key = 0
        while isinstance(node[key], dict | list) and rng.random() < 0.85:
            node = node[key]
            key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if isinstance(node, dict) and rng.random() < 0.3:
            key = rng.choice(KEYS)
        node[key] = rng.choice(JUNK)
        try:
            score_sheet(root[0])
        except SheetError:
            refused += 1
    assert refused > 3000


def test_standalone_deals_drop_all_that_links_one_hand_to_the_next():
    spec = {"preset": "new_york", "deck": {"misdeal": ["no_spades"]}, "scoring": {"moon": "game"}}
    rules = standalone(resolve_rules(spec), 6)
    expected = {"target": None, "max_hands": 6, "tie": "draw"}
    assert rules.ending == resolve_rules({"ending": expected}).ending
    assert (rules.deck.misdeal, rules.bidding.blind_min, rules.scoring.moon) == ((), None, 500)
    assert not rules.bidding.first_hand_bids_itself
    assert standalone(resolve_rules({"preset": "barmore"}), 6).bidding.blind_min == 7


def test_a_duplicate_deal_charges_each_bag_its_share_of_the_penalty():
    sheet = {"hands": [[side(2, 9), side(5, 4)], [side(2, 7), side(6, 6)]]}
    assert deal_points(resolve_rules({}), sheet) == [(20 - 63, -50), (20 - 45, 60)]


@pytest.mark.parametrize(("start", "winner"), [(429, None), (430, 0)])
def test_a_score_of_exactly_the_target_wins(start, winner):
    assert scored(side(7, 7), side(6, 6), start=[start, 0]).winner == winner


def test_a_renege_that_sets_a_side_fails_its_moon_too():
    moon = side(None, [7, 6], calls={"moon": True}, renege=True)
    assert points(moon, side(2, 0), **calling("moon", renege="set")) == [-200, -20]
