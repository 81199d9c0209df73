"""The named values that options can take, each with its label for forms and docs."""

from enum import StrEnum
from typing import Self


class Labelled(StrEnum):
    label: str

    def __new__(cls, value: str, label: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.label = label
        return member


class Seating(Labelled):
    PARTNERS = "partners", "Four players in two partnerships"
    SOLO = "solo", "Four players, no partners"
    SIX = "six", "Six players in three partnerships"
    THREE = "three", "Three players, no partners"
    DUMMY = "dummy", "Three players and a dummy hand"
    TWO = "two", "Two players, who draw their hands"


class SpareCards(Labelled):
    ASIDE = "aside", "Set aside, unseen"
    DEALER = "dealer", "To the dealer"
    TWO_OF_CLUBS = "two_of_clubs", "To the holder of the 2 of clubs"
    HIGH_BID = "high_bid", "To the side with the higher contract"


class SpareDiscard(Labelled):
    BEFORE_BIDDING = "before_bidding", "Before the bidding"
    AFTER_BIDDING = "after_bidding", "After the bidding"


class MisdealHand(Labelled):
    NO_SPADES = "no_spades", "No spades"
    ONE_SPADE = "one_spade", "Exactly one spade"
    LONG_SUIT = "long_suit", "Seven or more cards of one suit"
    NO_FACES = "no_faces", "No jack, queen or king"


class Style(Labelled):
    INDIVIDUAL = "individual", "Each player bids"
    PARTNERSHIP = "partnership", "Partners agree one team bid"


class Constraint(Labelled):
    NONE = "none", "None"
    WHIZ = "whiz", "Whiz: your number of spades, or nil"
    MIRROR = "mirror", "Mirror: your number of spades"
    SUICIDE = "suicide", "Suicide: one partner must bid nil"


class FirstBidder(Labelled):
    LEFT_OF_DEALER = "left_of_dealer", "The player on the dealer's left"
    DEALER = "dealer", "The dealer"


class Zero(Labelled):
    NIL = "nil", "Nil, with its bonus or penalty"
    PLAIN = "plain", "An ordinary bid, with no bonus"
    FORBIDDEN = "forbidden", "Not allowed"


class CallName(Labelled):
    MOON = "moon", "Moon (a bid Boston)"
    BLIND_MOON = "blind_moon", "Blind moon"
    NO_TRUMP = "no_trump", "No trump"
    DOUBLE_NIL = "double_nil", "Double nil"
    BLIND_DOUBLE_NIL = "blind_double_nil", "Blind double nil"
    LITTLE_BEMO = "little_bemo", "Little bemo"
    BIG_BEMO = "big_bemo", "Big bemo"
    ACES = "aces", "Aces"

    @property
    def spoken(self) -> str:
        """The name as it stands in a sentence."""
        return self.replace("_", " ")


MOONS = frozenset({CallName.MOON, CallName.BLIND_MOON})
DOUBLE_NILS = frozenset({CallName.DOUBLE_NIL, CallName.BLIND_DOUBLE_NIL})
BLIND_CALLS = frozenset({CallName.BLIND_MOON, CallName.BLIND_DOUBLE_NIL})
REPLACING_CALLS = MOONS | DOUBLE_NILS
BEMO_TRICKS = {CallName.LITTLE_BEMO: 6, CallName.BIG_BEMO: 9}


class FirstLead(Labelled):
    LEFT_OF_DEALER = "left_of_dealer", "The player on the dealer's left"
    DEALER = "dealer", "The dealer"
    LOWEST_CLUB = "lowest_club", "The holder of the lowest club"


class SpadesLead(Labelled):
    BROKEN = "broken", "Once they are broken"
    ANY_TIME = "any_time", "At any time"
    AFTER_THREE_TRICKS = "after_three_tricks", "Once broken, or after three tricks"


class SetPenalty(Labelled):
    BID = "bid", "10 for each trick bid"
    SHORTFALL = "shortfall", "10 for each trick short"


class FailedNilTricks(Labelled):
    BAGS = "bags", "Are bags"
    COUNT = "count", "Count toward the contract"
    IGNORED = "ignored", "Count for nothing"


class BlindLoss(Labelled):
    DOUBLE = "double", "Double"
    SINGLE = "single", "The ordinary amount"


class Tie(Labelled):
    ANOTHER_HAND = "another_hand", "Play another hand"
    HIGHER_LAST_BID = "higher_last_bid", "The higher bid on the last hand wins"
    DRAW = "draw", "The game is a draw"
