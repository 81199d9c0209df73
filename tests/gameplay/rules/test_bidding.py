import pytest

from gameplay.rules import IllegalAction, legal, sheet, view
from gameplay.rules.actions import Announce, Continue, Raise
from tests.gameplay.rules.tables import SUITS, bids, do, finish_hand, start

FEW_SPADES = ["AS KS 2H", "2S 2D 3D", "3H 4H 5H", "3S 4S 5S"]


def numbers(low, high=13):
    return list(range(low, high + 1))


def test_each_player_bids_once_from_the_dealers_left():
    state = start()
    assert (state.turn, bids(state)) == (0, ["nil", *numbers(1)])
    seen = view(do(state, 9, 0, 8, 2), None)
    assert (seen.phase, seen.bids, seen.contracts) == ("play", (9, "nil", 8, 2), (17, 2))
    assert seen.total_bid == 19


def test_the_dealer_may_bid_first():
    assert start(bidding={"first_bidder": "dealer"}).turn == 3


@pytest.mark.parametrize(("zero", "offered"), [("plain", numbers(0)), ("forbidden", numbers(1))])
def test_what_zero_means(zero, offered):
    assert bids(start(bidding={"zero": zero})) == offered


@pytest.mark.parametrize(
    ("bidding", "moves", "reason"),
    [
        ({}, [14], "A bid is at most 13."),
        ({}, ["blind_nil"], "A blind nil has to be bid before looking at the cards."),
        ({}, ["AS"], "You cannot do that now. How many tricks will you take?"),
        ({"zero": "forbidden"}, [0], "A bid is at least 1."),
        ({"zero": "plain"}, ["nil"], "There is no nil in this game."),
        ({"min_contract": 4}, [1, 3, 2], "The minimum contract is 4."),
        ({"total_cannot_match": True}, [3, 3, 3, 4], "The table's bids may not add up to 13."),
    ],
)
def test_an_illegal_bid_is_refused_with_its_rule(bidding, moves, reason):
    with pytest.raises(IllegalAction) as caught:
        do(start(bidding=bidding), *moves)
    assert str(caught.value) == reason


def test_the_second_partner_keeps_the_contract_within_its_limits():
    state = start(bidding={"min_contract": 4, "max_contract": 10})
    assert bids(state) == ["nil", *numbers(1, 10)]
    assert bids(do(state, 1, 3)) == numbers(3, 9)
    assert bids(do(state, "nil", 3)) == ["nil", *numbers(4, 10)]


def test_the_limits_give_way_by_the_least_and_the_sheet_accepts_it():
    state = do(start(bidding={"max_contract": 10, "zero": "forbidden"}), 10, 3)
    assert bids(state) == [1]
    assert sheet(finish_hand(state))["hands"][0][0]["bids"] == [10, 1]


def test_whiz_is_your_spades_or_nil():
    state = start("whiz", cards=FEW_SPADES)
    assert (bids(state), bids(do(state, 2, 1))) == (["nil", 2], ["nil"])


def test_mirror_is_your_spades_even_against_the_limits_and_zero():
    state = start("mirror", cards=FEW_SPADES)
    assert (bids(state), bids(do(state, 2, 1))) == ([2], ["nil"])
    strict = start("mirror", cards=FEW_SPADES, bidding={"min_contract": 4, "zero": "forbidden"})
    assert bids(do(strict, 2, 1)) == [0]


def test_suicide_has_exactly_one_nil_a_side():
    state = start("suicide")
    assert bids(state) == ["nil", *numbers(4)]
    assert (bids(do(state, 5, "nil")), bids(do(state, 5, "nil", "nil"))) == (["nil"], numbers(4))


def test_only_the_last_bid_must_avoid_the_total_unless_it_is_forced():
    state = do(start(bidding={"total_cannot_match": True}), 4, 4)
    assert 5 in bids(state)
    assert bids(do(state, 5)) == numbers(1)
    forced = start("suicide", bidding={"total_cannot_match": True})
    assert bids(do(forced, 6, 7, "nil")) == ["nil"]


def test_a_partner_may_add_nothing_but_not_one():
    state = do(start(bidding={"no_raise_by_one": True}), 4, 3)
    assert bids(state) == ["nil", 0, *numbers(2)]
    assert view(do(state, 0), 0).bids == (4, 3, 0, None)


def test_each_side_may_raise_once_in_a_second_round():
    state = do(start(bidding={"second_round": True, "max_contract": 7}), 2, 3, 3, "nil")
    assert (state.turn, legal(state)) == (2, (Continue(), Raise(6), Raise(7)))
    state = do(state, Raise(7))
    assert state.turn == 1
    seen = view(do(state, Continue()), 0)
    assert (seen.phase, seen.contracts) == ("play", (7, 3))


def test_a_team_announces_and_the_second_partner_names_the_contract():
    state, course = start(bidding={"style": "partnership"}), []
    for move in (Announce(3, 1), Announce(2, 0), 6, "nil", Announce(4, 2), 5):
        course.append((state.turn, state.phase))
        state = do(state, move)
    assert course == [
        *((0, "announce"), (2, "announce"), (2, "contract")),
        *((1, "announce"), (3, "announce"), (3, "contract")),
    ]
    seen = view(state, None)
    assert (seen.announcements, seen.contracts) == (((3, 1), None, (2, 0), (4, 2)), (6, 5))
    assert [side["bids"] for side in sheet(finish_hand(state))["hands"][0]] == [6, ["nil", 5]]


def test_only_the_first_hand_bids_itself():
    state = start(bidding={"first_hand_bids_itself": True, "blind_nil": False}, cards=SUITS)
    assert state.phase == "play"
    seen = view(finish_hand(state), 0)
    assert (seen.scores, seen.phase) == (((130, 0), (0, 0)), "bid")
