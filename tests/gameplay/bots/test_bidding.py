from random import Random

import pytest

from gameplay.bots import choose
from gameplay.rules import new_game, resolve_rules, view
from gameplay.rules.actions import Announce, Answer, Ask, Bid, Blind, Call, Continue, Look, Misdeal
from tests.gameplay.bots.positions import deal, decision
from tests.gameplay.rules.tables import do, start

STRONG = "AS KS QS 7S 4S AH KH 5H AC 6C 3C 8D 2D"
AVERAGE = "KS 8S 4S AH 9H 5H KC 7C 3C QD 8D 6D 2D"
LOW = "4S 2S 7H 5H 3H 2H 8C 4C 2C 9D 6D 4D 3D"
ALL_SPADES = " ".join(rank + "S" for rank in "AKQJT98765432")
TEAM = {"style": "partnership"}


@pytest.mark.parametrize(("hand", "bids"), [(STRONG, (6, 7)), (AVERAGE, (2, 3)), (LOW, ("nil",))])
def test_it_bids_its_hand(hand, bids):
    assert decision(deal(hand)).bid in bids


def test_it_never_bids_nil_with_the_top_spade():
    assert decision(deal(LOW.replace("4S", "AS"))).bid == 1


def test_jokers_and_a_promoted_deuce_are_sure_tricks():
    plain = "5S 4S 8H 7H 6H 8C 7C 6C 8D 7D"
    jokers = decision(deal(f"BJ LJ 2D {plain}", preset="joker_joker_deuce_deuce"))
    low = decision(deal(f"3H 3C 3D {plain}", preset="joker_joker_deuce_deuce"))
    assert (jokers.sure >= 3, low.sure) == (True, 0)


@pytest.mark.parametrize(("hand", "bid"), [(STRONG, 5), (LOW, "nil")])
def test_in_whiz_it_chooses_between_its_spades_and_nil(hand, bid):
    assert decision(deal(hand, preset="whiz")).bid == bid


@pytest.mark.parametrize(("hand", "nil"), [(STRONG, False), (LOW, True)])
def test_in_suicide_it_takes_the_part_that_its_cards_suit(hand, nil):
    assert (decision(deal(hand, preset="suicide")).bid == "nil") == nil


def contract_after(partner_says, hand=AVERAGE, **sections):
    state = do(
        deal("", "", hand, bidding=TEAM | sections.pop("bidding", {}), **sections), partner_says
    )
    said = decision(state)
    return said, decision(do(state, said)).bid


@pytest.mark.parametrize("sure", [0, 2, 4, 6])
def test_a_team_contract_counts_the_partners_sure_tricks(sure):
    said, contract = contract_after(Announce(sure, 1))
    assert said.sure + sure <= contract <= said.sure + said.possible + sure + 1


def test_a_weak_team_bids_the_board():
    assert (
        contract_after(Announce(1, 0), LOW, bidding={"min_contract": 4, "zero": "forbidden"})[1]
        == 4
    )


def test_ten_for_two_hundred_is_worth_a_stretch():
    _, plain = contract_after(Announce(7, 2), scoring={"bag_limit": None})
    _, stretched = contract_after(Announce(7, 2), scoring={"bag_limit": None, "ten_bid": 200})
    assert (plain < 10, stretched) == (True, 10)


def test_it_raises_when_the_table_has_left_tricks_over():
    state = do(deal("", "", STRONG, bidding={"second_round": True}), 2, 2, 3, 2)
    assert decision(state).to >= 8


@pytest.mark.parametrize(
    ("scores", "action"),
    [((0, 0), Look()), ((0, 150), Look()), ((380, 450), Look()), ((250, 450), Bid("blind_nil"))],
)
def test_it_goes_blind_only_when_it_cannot_otherwise_catch_up(scores, action):
    assert decision(start(bidding={"blind_behind": 0}), scores=scores) == action


def test_it_prefers_a_blind_six_to_a_blind_nil():
    state = start(bidding={"blind_behind": 0, "blind_min": 6})
    assert decision(state, scores=(250, 450)) == Blind(6)


@pytest.mark.parametrize(("scores", "yes"), [((0, 0), False), ((250, 450), True)])
def test_it_agrees_to_a_blind_contract_only_when_behind(scores, yes):
    state = do(start(bidding={"blind_behind": 0, "blind_min": 6}), Blind(6))
    assert decision(state, scores=scores) == Answer(yes)


@pytest.mark.parametrize(("hand", "moon"), [(ALL_SPADES, True), (STRONG, False)])
def test_it_calls_a_moon_only_with_every_trick_in_hand(hand, moon):
    assert (decision(deal(hand, bidding={"calls": ["moon"]})) == Call("moon")) == moon


@pytest.mark.parametrize(
    ("hand", "call", "action"),
    [
        ("AS KS QS JS 2S AH KH 2H AC 3C 2C AD 2D", "little_bemo", Call("little_bemo")),
        (STRONG, "little_bemo", Continue()),
        (STRONG, "aces", Ask("aces")),
        (STRONG, "no_trump", Call("no_trump")),
        (AVERAGE, "no_trump", Continue()),
    ],
)
def test_it_makes_a_call_only_with_the_cards_for_it(hand, call, action):
    state = deal(hand, bidding={"calls": [call]}, play={"spades_lead": "any_time"})
    assert decision(do(state, 4, 3, 3, 3)) == action


@pytest.mark.parametrize(("hand", "yes"), [(LOW, True), (AVERAGE, False)])
def test_it_joins_a_double_nil_only_with_low_cards(hand, yes):
    state = do(deal("", "", hand, bidding={"calls": ["double_nil"]}), Call("double_nil"))
    assert decision(state) == Answer(yes)


@pytest.mark.parametrize(("partner", "action"), [(AVERAGE, Misdeal()), (STRONG, Continue())])
def test_it_throws_in_a_poor_hand_unless_its_partner_objects(partner, action):
    poor = "JH TH 8H 7H 6H JC TC 9C 8C JD TD 9D 7D"
    state = deal(poor, "", partner, deck={"misdeal": ["no_spades"]})
    assert decision(state) == Ask("misdeal")
    state = do(state, Ask("misdeal"))
    assert decision(do(state, decision(state))) == action


def test_it_keeps_a_good_hand_that_it_could_throw_in():
    state = deal("AS KS QS JS 9S 8S 7S AH 2H 3C 2C 3D 2D", deck={"misdeal": ["long_suit"]})
    assert decision(state) == Continue()


@pytest.mark.parametrize("level", ["easy", "standard"])
def test_a_bot_does_not_look_before_its_partner_has_had_the_chance_to_go_blind(level):
    state = new_game(resolve_rules({"preset": "barmore"}), bytes(32), [])
    assert choose(level, view(state, state.turn), Random(0)) == Continue()
