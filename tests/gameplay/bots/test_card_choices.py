import pytest

from gameplay.rules import view
from gameplay.rules.actions import Draw
from tests.gameplay.bots.positions import deal, decision
from tests.gameplay.rules.tables import do, start

EXCHANGE = {"nil_exchange": 2}
NEARLY_NIL = "AS 2S 7H 5H 3H 2H 8C 4C 2C 6C 3C 5C KD"


def test_a_nil_passes_its_most_dangerous_cards():
    state = do(deal(NEARLY_NIL, bidding=EXCHANGE), "nil", 3, 3, 3)
    assert set(decision(state).cards) == {"AS", "KD"}


def test_the_partner_of_a_nil_passes_low_cards_back():
    state = deal(NEARLY_NIL, "", "KS 3S AH KH 9H 4H AC KC QC AD QD 9D 2D", bidding=EXCHANGE)
    state = do(state, "nil", 3, 3, 3)
    assert set(decision(do(state, decision(state))).cards) == {"2D", "4H"}


def test_a_pass_before_the_bidding_keeps_the_winners_and_makes_a_void():
    state = deal("AS 9S 5S 4S AH KH 6H 3H AC 7C 5C 8D 3D", deck={"pass_cards": 3})
    passed = set(decision(state).cards)
    assert passed >= {"8D", "3D"}
    assert not any(card[0] in "AK" or card[1] == "S" for card in passed)


@pytest.mark.parametrize(("card", "keep"), [("2S", True), ("AH", True), ("9D", False)])
def test_in_the_draw_it_keeps_spades_and_aces(card, keep):
    assert decision(start("two"), drawn=card) == Draw(keep)


def test_the_french_cut_gives_its_own_side_the_best_cards():
    state = start(deck={"french_cut": True})
    while state.phase == "french_cut":
        state = do(state, decision(state))
    given = dict(view(state, None).cut_given)
    pack = state.hand.pack
    ranked = sorted(given, key=lambda seat: (given[seat][1] == "S", pack.rank[given[seat]]))
    assert set(ranked[2:]) == {0, 2}
