"""Positions in which any good player knows what to do, at `standard` and at `expert`."""

import pytest

from gameplay.rules.actions import Bid
from tests.gameplay.bots.positions import card_after, deal, decision
from tests.gameplay.rules.tables import do, start

pytestmark = pytest.mark.parametrize("level", ["standard", "expert"])

OPEN = (3, 3, 3, 3)
# By seat. They take 3, 2, 3 and 3 tricks, and seat 0 is left on lead.
ELEVEN_TRICKS = [
    *("AC 2C 3C 4C", "5C 6C KC 7C", "8C 2S 9C TC", "2D AD 4D 5D", "6D 7D 8D KD", "9D TD JD QD"),
    *("4H 5H KH 6H", "7H 8H QH 9H", "3S 5S 6S AS", "KS 7S 8S 9S", "QS TS QC JS"),
]


def last_two(bids, *hands, **sections):
    tricks = [trick.split() for trick in ELEVEN_TRICKS]
    cards = [
        " ".join([*held, hand]) for held, hand in zip(zip(*tricks, strict=True), hands, strict=True)
    ]
    state = do(start(cards=cards, **sections), *bids)
    for trick in tricks:
        for _ in trick:
            state = do(state, trick[state.turn])
    return state


@pytest.mark.parametrize("bids", [(2, 3, 3, 3), (2, 3, 3, 4), (4, 3, 3, 3), (4, 3, 3, 4)])
def test_it_does_not_trump_its_partners_ace_while_the_contract_is_open(level, bids):
    state = last_two(bids, "2H JC", "AH TH", "3H JH", "4S 3D")
    assert card_after(state, "2H", "AH", "3H", level=level) == "3D"


@pytest.mark.parametrize(
    ("bids", "card"),
    [((2, 3, 3, 4), "4S"), ((4, 2, 3, 3), "4S"), ((2, 2, 3, 3), "3D")],
    ids=["for its contract", "for a set", "not for a bag"],
)
def test_it_trumps_an_opponents_ace_when_it_has_a_reason(level, bids, card):
    state = last_two(bids, "AH JC", "2H TH", "3H JH", "4S 3D")
    assert card_after(state, "AH", "2H", "3H", level=level) == card


PLAYS = {
    "overtakes a nil partner": (("2H", "9H", "4H", "KH 3H"), (3, "nil", 3, 3), "2H 9H 4H", "KH"),
    "ruffs to save a nil partner": (("2H", "9H", "4H", "-H 4S"), (3, "nil", 3, 3), "2H 9H 4H", "S"),
    "covers ahead of a nil partner": (("4H", "KH 3H"), (3, 3, 3, "nil"), "4H", "KH"),
    "leaves a nil holding the trick": (
        ("2H", "3H", "9H", "AH 8H"),
        (3, 3, "nil", 3),
        "2H 3H 9H",
        "8H",
    ),
    "as a nil plays its highest loser": (("QH", "KH JH 3H"), (3, "nil", 3, 3), "QH", "JH"),
    "as a nil does not ruff": (("QH", "-H 2S 3S"), (3, "nil", 3, 3), "QH", "C D"),
    "as a nil throws an ace": (
        ("QH", "-H AD 2S 3S 9C 8C 7C 6C 5C 4C 3C 2C 9D 8D"),
        (3, "nil", 3, 3),
        "QH",
        "AD",
    ),
    "lets its partner's king stand": (("2H", "KH", "4H", "AH 3H"), OPEN, "2H KH 4H", "3H"),
    "wins cheaply when last": (("9H", "2H", "4H", "AH QH TH 3H"), OPEN, "9H 2H 4H", "TH"),
    "takes a king with its ace": (("KH", "2H", "4H", "AH 7H 3H"), OPEN, "KH 2H 4H", "AH"),
    "keeps its king under an ace": (("AH", "KH 3H"), OPEN, "AH", "3H"),
    "ruffs low": (("AH", "2H", "4H", "-H AS 9S 4S"), OPEN, "AH 2H 4H", "4S"),
    "overruffs cheaply": (("AH", "2H", "-H 5S", "-H AS 9S 4S"), OPEN, "AH 2H 5S", "9S"),
    "does not underruff": (("AH", "2H", "-H KS", "-H 9S 4S"), OPEN, "AH 2H KS", "C D"),
}


@pytest.mark.parametrize("name", PLAYS)
def test_on_the_first_trick_it(level, name):
    hands, bids, trick, right = PLAYS[name]
    card = card_after(deal(*hands), *bids, *trick.split(), level=level)
    assert card == right or card[1] in right.split()


@pytest.mark.parametrize(
    ("cards", "bids"),
    [
        ("3S 2S 7H 4H 3H 2H 6C 4C 2C 8D 5D 3D 2D", ["nil"]),
        ("AS 2S 7H 4H 3H 2H 6C 4C 2C 8D 5D 3D 2D", [1]),
        ("AS KS 4S AH 7H 3H AC 8C 4C 9D 6D 4D 2D", [3, 4, 5]),
        ("AS KS QS 9S 5S AH KH 3H AC 4C 8D 6D 2D", [6, 7, 8]),
    ],
)
def test_it_bids_what_the_cards_are_worth(level, cards, bids):
    assert decision(deal(cards), level) in map(Bid, bids)
