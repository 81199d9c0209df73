"""Rules published by real events, each set up from options alone and put to work."""

from gameplay.rules import resolve_rules, score_sheet
from tests.gameplay.rules.tables import bids, start, until

TEAM = {"style": "partnership", "zero": "forbidden", "blind_nil": False, "min_contract": 4}


def hand(bid, took, their_bid=4, **more):
    return [{"bids": bid, "tricks": took, **more}, {"bids": their_bid, "tricks": 13 - took}]


def answer(rules, *hands, **more):
    return score_sheet({"rules": rules, "hands": list(hands), **more})


def test_ten_for_150_a_bid_boston_and_penalties():
    rules = {
        "bidding": {**TEAM, "calls": ["moon"]},
        "play": {"spades_lead": "any_time"},
        "scoring": {"ten_bid": 150, "moon": 200, "renege": "set"},
        "ending": {"target": 350, "sets_in_total": 2},
    }
    boston = hand(None, 13, calls={"moon": True})
    firsts = [
        answer(rules, one).hands[0][0].points
        for one in (hand(10, 10), hand(10, 9), boston, hand(6, 6, penalty_points=30))
    ]
    assert firsts == [150, -150, 200, 30]
    assert answer(rules, hand(6, 8, renege=True), hand(6, 8, penalty_tricks=3)).winner == 1


def test_jokers_and_a_first_hand_that_bids_itself():
    rules = {
        "deck": {"top_trumps": ["BJ", "LJ", "2S"], "removed": ["2H", "2D"]},
        "bidding": {"first_hand_bids_itself": True, "blind_nil": False},
        "ending": {"target": 350},
    }
    assert start(**rules).phase == "play"
    assert len(resolve_rules(rules).cards) == 52


def test_a_time_limit_with_sets_and_a_least_number_of_hands():
    ending = {"max_minutes": 40, "sets_in_a_row": 2, "sets_in_total": 3, "min_hands": 3}
    rules = {"ending": {"target": 350, **ending}}
    assert answer(rules, hand(8, 7), hand(8, 7)).winner is None
    assert answer(rules, hand(8, 7), hand(8, 7), hand(8, 7)).winner == 1
    level = [hand(7, 7, 6), hand(6, 6, 7)]
    assert answer(rules, *level, time_up=2).winner is None
    assert answer(rules, *level, hand(7, 7, 6), time_up=2).winner == 0


def test_twice_the_bid_sets_and_a_tie_goes_to_the_higher_bid():
    rules = {
        "bidding": {**TEAM, "max_contract": 10},
        "scoring": {"set_at_double": True},
        "ending": {"target": 350, "tie": "higher_last_bid"},
    }
    assert bids(until(start(**rules), "contract")) == [4, 5, 6, 7, 8, 9, 10]
    assert answer(rules, hand(4, 8)).hands[0][0].set
    assert answer(rules, hand(6, 6, 7), start=[{"score": 300}, {"score": 290}]).winner == 1


def test_a_short_game_with_a_floor():
    rules = {"ending": {"target": 300, "floor": -250, "max_hands": 7}}
    assert answer(rules, hand(13, 7), hand(12, 7)).winner == 1
    assert answer(rules, *[hand(7, 7, 6), hand(7, 6, 8)] * 3, hand(7, 7, 6)).winner == 0
