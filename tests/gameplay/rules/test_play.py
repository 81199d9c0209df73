import pytest

from gameplay.rules import IllegalAction, view
from tests.gameplay.rules.tables import do, holding, in_play, playable, start, until

DEUCES = {"top_trumps": ["BJ", "LJ", "2D", "2S"], "removed": ["2C", "2H"]}
LOWEST_CLUB = {"first_lead": "lowest_club"}


def test_a_hand_of_only_spades_may_lead_them_unbroken():
    assert playable(in_play("9S 4S", "2H 3H", "4H 5H", "6H 7H")) == "9S 4S"


def test_suit_must_be_followed_and_the_view_says_why():
    state = do(in_play("9H 2C", "3H AS", "4H 5H", "6H 7H"), "9H")
    assert playable(state) == "3H"
    assert view(state, 1).why_not == {"AS": "You must follow suit: play a heart."}
    with pytest.raises(IllegalAction, match="must follow suit"):
        do(state, "AS")
    with pytest.raises(IllegalAction, match="You do not hold the 4 of hearts"):
        do(state, "4H")


def test_a_promoted_deuce_is_a_spade_and_not_a_diamond():
    state = do(in_play("AD 3C", "2D 5C", "AS 5H", "6D 7H", deck=DEUCES), "AD")
    assert playable(state) == "2D 5C"
    seen = view(do(state, "2D", "AS", "6D"), 0)
    assert (seen.tricks[0].winner, seen.spades_broken) == (1, True)
    assert seen.ranks["S"][:5] == ("BJ", "LJ", "2D", "2S", "AS")


def test_only_the_seat_on_turn_is_sent_legal_cards():
    state = do(in_play("9H 2C", "3H AS", "4H 5H", "6H 7H"), "9H")
    for seat in (0, 2, 3, None):
        assert (view(state, seat).legal, view(state, seat).why_not) == ((), {})
    assert view(state, None).hand is None


def test_the_highest_of_the_suit_led_wins_and_leads():
    assert do(in_play("9H 2C", "AD 3C", "TH 5C", "6H 7C"), "9H", "AD", "TH", "6H").turn == 2


@pytest.mark.parametrize(
    ("rule", "first_lead", "fourth_lead"),
    [
        ("broken", "AH KH QH JH", "JH"),
        ("after_three_tricks", "AH KH QH JH", "2S JH"),
        ("any_time", "2S AH KH QH JH", "2S JH"),
    ],
)
def test_when_spades_may_be_led(rule, first_lead, fourth_lead):
    others = (" ".join(r + "D" for r in "23456"), "2C 3C 4C 5C 6C", "7C 8C 9C TC JC")
    state = in_play("AH KH QH JH 2S", *others, play={"spades_lead": rule})
    assert playable(state) == first_lead
    state = do(state, *["AH", "2D", "2C", "7C", "KH", "3D", "3C", "8C", "QH", "4D", "4C", "9C"])
    assert playable(state) == fourth_lead


def test_trumping_breaks_spades():
    state = in_play("9H 2C 3C", "2S 3S 4C", "4H 5H 5C", "6H 7H 6C")
    assert playable(do(state, "9H", "2S", "4H", "6H")) == "3S 4C"


def test_the_dealer_may_lead():
    assert until(start(play={"first_lead": "dealer"}), "play").turn == 3


def test_the_lowest_club_in_play_is_led_by_its_holder():
    state = until(start(deck=DEUCES, play=LOWEST_CLUB), "play")
    assert playable(state) == "3C"


def test_everyone_may_have_to_play_their_lowest_club_first():
    rules = {**LOWEST_CLUB, "first_trick_lowest_club": True}
    state = until(start(play=rules, cards=["2C 8C", "AC 5C", "3C 4C", "2H 3H"]), "play")
    assert playable(do(state, "2C")) == "5C"
    assert playable(do(state, "2C", "5C", "3C", "2H", "AC")) == "4C"


def test_the_first_trick_may_be_closed_to_trumps():
    hands = "9H 2C", "AS 3D", "KS QS", "6H 7H"
    state = do(in_play(*hands, play={"first_trick_trumps": False}), "9H")
    assert playable(state) == "3D"
    assert playable(do(state, "3D")) == "KS QS"


def test_the_big_joker_calls_for_the_highest_spade():
    hands = "BJ LJ", "2D 3S", "4H 5H", "6H 7H"
    state = in_play(*hands, deck=DEUCES, play={"big_joker_calls": True})
    assert playable(do(state, "BJ")) == "2D"
    assert playable(do(state, "LJ")) == "2D 3S"


def test_a_player_may_have_to_beat_the_winning_card():
    state = do(in_play("9H 2C 3C", "KH TH 3H", "9S 2S 4D", "AH 2H AS", preset="solo"), "9H")
    assert playable(state) == "KH TH"
    assert playable(do(state, "TH")) == "9S 2S"
    assert playable(do(state, "TH", "9S")) == "AH 2H"
    outgunned = holding(do(state, "TH", "9S"), "2C 3C", "KH 3H", "2S 4D", "3S 5D 6D")
    assert playable(outgunned) == "3S 6D 5D"


def test_of_two_identical_cards_the_later_wins():
    state = in_play("AH 2C", "AH 2C", "3H 3H", "4H 4C", "5H 5C", "6H 6C", preset="six")
    assert playable(do(state, "AH", "AH")) == "3H"
    assert do(state, "AH", "AH", "3H", "4H", "5H", "6H").turn == 1


def test_the_high_bidder_plays_the_partners_cards_after_the_lead():
    state = holding(do(start("super"), 2, 3, 2, 3), "9H 2C", "3H 3C", "4H 4C", "6H 7C")
    assert view(state, 0).exposed == ()
    state = do(state, "9H", "3H", "4H")
    assert (state.turn, view(state, 1).playing, playable(state)) == (1, 3, "6H")
    assert view(state, None).exposed == ((3, ("6H", "7C")),)
    assert view(state, 3).legal == ()


def test_the_dummy_sits_opposite_the_earliest_high_bidder():
    state = holding(do(start("dummy"), 5, 7, 7), "9H 2C", "3H 3C", "4H 4C", "AH 7C")
    seen = view(state, 1)
    assert (seen.order, seen.sides, seen.contracts) == ((0, 1, 2, 3), (0, 1, 2, 1), (None, 7, None))
    assert (seen.turn, seen.exposed) == (0, ())
    state = do(state, "9H", "3H", "4H", "AH")
    assert (state.turn, view(state, 1).prompt) == (1, "Lead a card from the dummy.")
    assert view(do(start("dummy"), 8, 7, 7), 0).order == (0, 1, 3, 2)


@pytest.mark.parametrize(
    ("cards", "sure"),
    [("AS KS QS", True), ("AS KS JS", False), ("AS KS AH", False), ("AH KH QH", False)],
)
def test_the_rest_are_mine_only_when_my_own_cards_prove_it(cards, sure):
    state = in_play(cards, "2H 3H 4H", "2C 3C 4C", "2D 3D 4D", play={"spades_lead": "any_time"})
    assert view(state, 0).rest_are_mine is sure
