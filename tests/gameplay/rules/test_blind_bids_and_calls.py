import pytest

from gameplay.rules import IllegalAction, legal, sheet, view
from gameplay.rules.actions import Answer, Ask, Blind, Call, ComeOut, Continue, Look, Pass
from gameplay.rules.choices import CallName
from tests.gameplay.rules.tables import SUITS, do, finish_hand, holding, start, until

YES, NO = Answer(True), Answer(False)


def call(name):
    return Call(CallName(name))


def calling(*calls, cards=SUITS, **bidding):
    return start(cards=cards, bidding={"calls": calls, "blind_nil": False, **bidding})


def written(state):
    return sheet(finish_hand(state))["hands"][0]


def test_only_a_side_far_enough_behind_waits_for_its_cards():
    state = finish_hand(do(start(cards=SUITS), 12, 1, 1, 1))
    assert [view(state, seat).hand is None for seat in range(4)] == [False, True, False, True]
    assert (state.phase, state.turn) == ("blind", 1)
    assert len(view(do(state, Look()), 1).hand) == 13
    assert view(do(state, Look()), 3).hand is None


def test_a_blind_nil_passes_two_and_the_partner_sees_them_before_passing_back():
    state = start(cards=SUITS, bidding={"blind_behind": 0})
    state = do(state, "blind_nil", Look(), Look(), Look(), 3, 4, 3)
    assert (state.turn, legal(state)) == (0, (Pass(2),))
    state = do(state, Pass(2, ("AS", "KS")))
    assert (state.turn, view(state, 2).received, view(state, 1).received) == (2, ("AS", "KS"), ())
    state = do(state, Pass(2, ("KS", "2D")))
    assert (state.phase, view(state, 0).received) == ("play", ("KS", "2D"))


def test_a_blind_contract_needs_the_partners_yes_and_ends_the_sides_bidding():
    asked = do(start("barmore"), Blind(7))
    assert (asked.turn, view(asked, 2).hand) == (2, None)
    assert legal(do(asked, NO)) == (Look(), Continue())
    state = do(asked, YES, Look())
    assert (state.phase, state.turn, view(state, 0).blind) == ("announce", 1, (True, False))
    assert written(state)[0].items() >= {"bids": 7, "blind": True}.items()


def test_the_first_partner_may_leave_going_blind_to_the_second():
    state = do(start("barmore"), Continue(), Look())
    assert (state.turn, view(state, 0).hand) == (2, None)
    assert view(do(state, Blind(8), YES), 0).contracts == (8, None)


def test_once_one_partner_has_looked_the_other_has_no_blind_contract():
    assert view(do(start("barmore"), Look()), 2).hand is not None


def test_a_blind_side_may_come_out_for_an_ordinary_ten():
    state = do(start("barmore", bidding={"blind_come_out": True}), Blind(7), YES, Look())
    assert (state.phase, len(view(state, 0).hand)) == ("come_out", 13)
    seen = view(do(state, ComeOut()), 0)
    assert (seen.contracts[0], seen.blind[0]) == (10, False)


def test_a_moon_replaces_the_contract():
    state = do(calling("moon"), 3, 1, call("moon"), 1)
    assert view(state, 1).contracts == (13, 2)
    assert written(state)[0] == {"tricks": [13, 0], "calls": {"moon": True}}


def test_blind_calls_are_made_before_looking():
    state = calling("blind_moon", "blind_double_nil", blind_behind=0)
    state = do(state, call("blind_double_nil"), YES, call("blind_moon"), YES)
    assert (state.phase, view(state, 0).blind) == ("play", (True, True))
    assert finish_hand(state).winner == 1


def test_a_double_nil_is_agreed_and_then_swaps_cards_at_once():
    state = do(calling("double_nil", double_nil_exchange=2), 6, call("double_nil"))
    assert call("double_nil") not in legal(do(state, NO))
    state = do(state, YES, 6, Pass(2, ("AH", "KH")))
    assert (state.turn, view(state, 3).received) == (3, ())
    assert written(do(state, Pass(2, ("2C", "3C"))))[1]["calls"] == {"double_nil": True}


def test_a_double_nil_may_need_the_side_to_be_behind():
    assert call("double_nil") not in legal(calling("double_nil", double_nil_behind=200))


def test_no_trump_needs_a_spade_and_is_broken_only_by_trumping():
    state = until(calling("no_trump"), "calls")
    with pytest.raises(IllegalAction, match="a contract and a spade"):
        do(state, Continue(), call("no_trump"))
    assert written(do(state, call("no_trump"), YES))[0]["calls"] == {"no_trump": True}
    ruffing = holding(state, SUITS[1], SUITS[0], *SUITS[2:])
    assert written(do(ruffing, Continue(), call("no_trump"), YES))[1]["calls"] == {
        "no_trump": False
    }


def test_a_bemo_needs_the_first_tricks():
    state = until(calling("little_bemo", "big_bemo"), "calls")
    ours, theirs = written(do(state, call("big_bemo"), Continue(), call("little_bemo")))
    assert (ours["calls"], theirs["calls"]) == ({"big_bemo": True}, {"little_bemo": False})


def test_aces_are_called_by_a_holder_of_all_four_and_must_come_home():
    state = until(calling("aces"), "calls")
    safe = holding(state, "AS AH AD AC", "2H 3H 2C 2D", "4H 5H 3C 3D", "6H 7H 4C 4D")
    assert written(do(safe, call("aces")))[0]["calls"] == {"aces": True}
    trumped = holding(state, "AS AH AD AC", "2S 3S 4S 5S", "4H 5H 3C 3D", "6H 7H 4C 4D")
    assert written(do(trumped, call("aces")))[0]["calls"] == {"aces": False}


def test_a_partner_asked_about_aces_cannot_lie():
    state = until(calling("aces"), "calls")
    shared = do(holding(state, "AS AH", "2H 3H", "AD AC", "6H 7H"), Ask("aces"))
    assert view(do(shared, YES), 1).calls == ((0, "aces"),)
    split = do(holding(state, "AS AH", "AD 3H", "2H AC", "6H 7H"), Ask("aces"))
    assert legal(split) == (NO,)
    assert legal(do(split, NO)) == (Continue(),)
