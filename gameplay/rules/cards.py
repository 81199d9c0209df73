"""Cards, written rank then suit (`AS`, `TD`), and their names."""

from typing import TypeAlias

Card: TypeAlias = str
Suit: TypeAlias = str
Seat: TypeAlias = int
Side: TypeAlias = int

SPADES, HEARTS, DIAMONDS, CLUBS = "S", "H", "D", "C"
BIG_JOKER, LITTLE_JOKER = "BJ", "LJ"
JOKERS = (BIG_JOKER, LITTLE_JOKER)
RANKS = "23456789TJQKA"
SUIT_NAMES = {CLUBS: "club", DIAMONDS: "diamond", HEARTS: "heart", SPADES: "spade"}

# Every shuffle starts from this order, so changing it would change every stored game.
PLAIN_CARDS = tuple(rank + suit for suit in "CDHS" for rank in RANKS)
ALL_CARDS = (*PLAIN_CARDS, LITTLE_JOKER, BIG_JOKER)
ACES = frozenset("A" + suit for suit in SUIT_NAMES)
FACES = frozenset(rank + suit for rank in "JQK" for suit in SUIT_NAMES)

_RANK_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}


def card_name(card: Card) -> str:
    if card in JOKERS:
        return "big joker" if card == BIG_JOKER else "little joker"
    return f"{_RANK_NAMES.get(card[0], card[0])} of {SUIT_NAMES[card[1]]}s"
