import pytest

from tests.gameplay.bots.positions import card_after, deal
from tests.gameplay.rules.tables import do, holding, start, until

OPEN = (3, 3, 3, 3)


def ending(*hands, bids, won=None, preset="classic", **sections):
    """The last tricks of a hand, with seat 0 to lead and `won` tricks taken by each seat."""
    state = until(do(start(preset, **sections), *bids), "play")
    return holding(state, *hands), ({"tricks_won": won} if won else {})


@pytest.mark.parametrize("level", ["easy", "standard", "expert"])
def test_it_does_not_trump_its_partners_ace(level):
    state, _ = ending("2H 5C", "AH 6C", "3H 7C", "4S 3D", bids=OPEN)
    assert card_after(state, "2H", "AH", "3H", level=level) == "3D"


@pytest.mark.parametrize("level", ["easy", "standard", "expert"])
def test_it_overtakes_a_nil_partner_who_is_winning(level):
    state, _ = ending("2H 5C", "9H 6C", "4H 7C", "KH 3H", bids=(3, "nil", 3, 3))
    assert card_after(state, "2H", "9H", "4H", level=level) == "KH"


def test_second_hand_plays_low_from_a_king():
    assert card_after(deal("4H", "KH 8H 3H"), *OPEN, "4H") == "3H"


def test_third_hand_plays_high():
    assert card_after(deal("4H", "5H", "KH 8H 3H"), *OPEN, "4H", "5H") == "KH"


def test_it_ruffs_with_its_lowest_spade():
    assert card_after(deal("AH", "-H AS 9S 4S"), *OPEN, "AH") == "4S"


def test_it_keeps_the_guard_to_a_king_when_discarding():
    state = deal("AH", "-H -S KC 2C QD JD TD 9D 8D 7D 6D 5D 4D 3D 2D")
    assert card_after(state, *OPEN, "AH") == "2D"


def test_it_knows_that_a_queen_is_good_once_the_ace_and_king_are_gone():
    state = deal("AH QH 2H", "KH", "5H", "8H")
    assert card_after(state, *OPEN, "AH", "KH", "5H", "8H") == "QH"


def test_it_does_not_lead_a_winner_into_a_known_void():
    state = deal("AH KH 2H", "-H 2C 3C", "5H", "8H")
    assert card_after(state, *OPEN, "AH", "2C", "5H", "8H")[1] != "H"


def test_it_leads_the_suit_that_its_partner_can_ruff():
    state = deal("AH 7H 2H", "3H", "-H 2C 3C", "8H")
    assert card_after(state, *OPEN, "AH", "3H", "2C", "8H") == "2H"


def test_a_promoted_deuce_is_kept_when_a_lower_spade_ruffs():
    state = deal("AH", "-H 2D 5S", deck={"top_trumps": ["2D"]})
    assert card_after(state, *OPEN, "AH") == "5S"


def test_a_nil_throws_its_most_dangerous_card_when_void():
    state = deal("QH", "-H AD 2S 3S QC JC TC 9C 8C 7C 5C 4C 3C 2C")
    assert card_after(state, 3, "nil", 3, 3, "QH") == "AD"


def test_it_plays_high_in_front_of_a_nil_partner():
    assert card_after(deal("4H", "KH 8H 3H"), 3, 3, 3, "nil", "4H") == "KH"


def test_it_leaves_an_opposing_nil_holding_the_trick():
    state = deal("2H", "3H", "9H", "AH 8H 4H")
    assert card_after(state, 3, 3, "nil", 3, "2H", "3H", "9H") == "8H"


def test_it_leads_low_at_an_opposing_nil():
    state = deal("AS KS QS AH KH 2H AC KC QC AD KD QD JD")
    assert card_after(state, 4, "nil", 2, 3) == "2H"


LAST_THREE = ("9H 5C 6C", "2H 7C 8C", "4H 9C TC", "KH 8H 3H")
TO_THE_BOT = ("9H", "2H", "4H")


def test_it_ducks_bags_once_both_contracts_are_made():
    state, seen = ending(*LAST_THREE, bids=(2, 2, 3, 3), won=(2, 2, 3, 3))
    assert card_after(state, *TO_THE_BOT, **seen) == "8H"


def test_it_takes_a_bag_to_set_the_opponents():
    state, seen = ending(*LAST_THREE, bids=(4, 2, 4, 3), won=(2, 2, 3, 3))
    assert card_after(state, *TO_THE_BOT, **seen) == "KH"


def test_it_takes_bags_that_cost_nothing():
    free = {"bag_limit": None}
    state, seen = ending(*LAST_THREE, bids=(2, 2, 3, 3), won=(2, 2, 3, 3), scoring=free)
    assert card_after(state, *TO_THE_BOT, **seen) == "KH"


def test_it_refuses_the_overtrick_that_would_set_its_own_side():
    rule = {"bag_limit": None, "set_at_overtricks": 3}
    state, seen = ending(*LAST_THREE, bids=(4, 1, 4, 2), won=(2, 2, 3, 3), scoring=rule)
    assert card_after(state, *TO_THE_BOT, **seen) == "8H"


def test_playing_a_dummy_it_does_not_overtake_its_own_winner():
    state = deal("KH 2H", "3H 4H", "AH 5H", preset="super")
    state = do(state, 5, 2, 2, 2, "KH", "3H")
    assert (state.turn, card_after(state)) == (0, "5H")
