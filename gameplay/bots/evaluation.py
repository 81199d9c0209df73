"""How many tricks a hand is likely to take, for any pack and any number of players."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from gameplay.rules import Card, RuleSet, pack_for
from gameplay.rules.cards import SPADES, Suit

from .odds import binomial, holds_fewer

# What is left of a guarded honour's worth for each higher card against it.
SIDE_HONOUR = 0.62
SPADE_HONOUR = 0.8
# How often a short suit really brings a ruff when the others can still follow.
RUFF = 0.7


class Holding(NamedTuple):
    """The cards of one suit in a hand, highest first, each as the unseen cards above it."""

    above: tuple[int, ...]
    twins: tuple[int, ...]
    unseen: int


class Appraiser:
    """Values hands under one rule set."""

    def __init__(self, rules: RuleSet) -> None:
        self.pack = pack_for(rules)
        self.tricks = rules.tricks
        self.others = rules.hands - 1
        self.partnered = rules.partnered
        self.opponents = self.others - self.partnered
        self.average = self.tricks / rules.hands
        self.pool = len(self.pack.cards) - self.tricks
        self.in_play = min(1.0, self.others * self.tricks / self.pool)
        self._copies = Counter(self.pack.cards)
        self.holding = lru_cache(maxsize=4096)(self._holding)
        self._side_suit = lru_cache(maxsize=4096)(self._side_suit_worth)
        self._spades = lru_cache(maxsize=4096)(self._spades_worth)
        # All the hands share the tricks, so the rule of thumb is scaled to be right on average.
        rng = Random(0)
        cards = self.pack.cards
        sample = [self._count(rng.sample(cards, self.tricks), RUFF) for _ in range(200)]
        self._scale = self.average * len(sample) / sum(sample)

    def expected(self, hand: Iterable[Card], *, ruffing: bool = True) -> float:
        return min(self.tricks, self._scale * self._count(hand, RUFF if ruffing else 0))

    def by_suit(self, hand: Iterable[Card]) -> dict[Suit, tuple[Card, ...]]:
        suits: dict[Suit, list[Card]] = {suit: [] for suit in self.pack.ranks}
        for card in self.pack.sort(hand):
            suits[self.pack.suit[card]].append(card)
        return {suit: tuple(cards) for suit, cards in suits.items()}

    def top_run(self, suit: Suit, cards: tuple[Card, ...]) -> int:
        """How many of these cards nothing unseen in their suit can beat."""
        holding = self.holding(suit, cards)
        return sum(not a and not t for a, t in zip(holding.above, holding.twins, strict=True))

    def _holding(self, suit: Suit, cards: tuple[Card, ...]) -> Holding:
        above, twins, unseen = [], [], 0
        for card in self.pack.ranks[suit]:
            mine = cards.count(card)
            theirs = self._copies[card] - mine
            above += [unseen] * mine
            twins += [theirs] * mine
            unseen += theirs
        return Holding(tuple(above), tuple(twins), unseen)

    def _count(self, hand: Iterable[Card], ruff: float) -> float:
        suits = self.by_suit(hand)
        spades = self._spades(suits.pop(SPADES))
        total = sum(spades)
        chances: list[float] = []
        for suit, cards in suits.items():
            winners, ruffs = self._side_suit(suit, cards)
            total += winners
            chances += ruffs
        # A ruff gains only as far as the spade would not have won anyway.
        for worth, chance in zip(sorted(spades), sorted(chances, reverse=True), strict=False):
            total += (1 - worth) * chance * ruff
        return total

    def _has_fewer(self, than: int, unseen: int) -> float:
        return holds_fewer(than, of=unseen, held=self.tricks, pool=self.pool)

    def _opponents_follow(self, rounds: int, unseen: int) -> float:
        if rounds * self.opponents > unseen:
            return 0.0
        return (1 - self._has_fewer(rounds, unseen)) ** self.opponents

    def _outranked(self, above: int, twins: int) -> Iterable[tuple[int, float]]:
        """How many higher cards are really in play, with the chance of each. A twin may be one."""
        for higher, chance in enumerate(binomial(above, self.in_play)):
            if chance > 0.01:
                for later, share in enumerate(binomial(twins, 0.5)):
                    yield higher + later, chance * share

    def _side_suit_worth(
        self, suit: Suit, cards: tuple[Card, ...]
    ) -> tuple[float, tuple[float, ...]]:
        """The tricks from high cards, and the chance of each round that could be ruffed."""
        above, twins, unseen = self.holding(suit, cards)
        winners = 0.0
        for place in range(min(len(cards), 5)):
            guards = len(cards) - place - 1
            for higher, chance in self._outranked(above[place], twins[place]):
                worth = SIDE_HONOUR ** (higher + 2 * max(0, higher - guards))
                # Even a late round is sometimes left alone by a player who has no spade to spare.
                unruffed = 0.12 + 0.88 * self._opponents_follow(place + higher + 1, unseen)
                winners += chance * worth * unruffed
        rounds = range(len(cards) + 1, len(cards) + 4)
        return winners, tuple(self._opponents_follow(n, unseen) ** 0.7 for n in rounds)

    def _spades_worth(self, cards: tuple[Card, ...]) -> tuple[float, ...]:
        above, twins, unseen = self.holding(SPADES, cards)
        worths = []
        for place in range(len(cards)):
            guards = len(cards) - place - 1
            by_rank = sum(
                chance * SPADE_HONOUR ** (higher + 3 * max(0, higher - guards))
                for higher, chance in self._outranked(above[place], twins[place])
            )
            # The others spend about one spade each on ruffs before length comes to count.
            by_length = self._has_fewer(place + 2, unseen) ** self.others
            worths.append(max(by_rank, by_length))
        return tuple(worths)


@lru_cache(maxsize=16)
def appraiser(rules: RuleSet) -> Appraiser:
    return Appraiser(rules)
