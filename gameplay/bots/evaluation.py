"""How many tricks a hand is likely to take, for any pack and any number of players."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from gameplay.rules import Card, Pack, RuleSet, pack_for
from gameplay.rules.cards import SPADES, Suit
from gameplay.rules.choices import Seating

from .odds import binomial, holds_fewer

# What is left of a guarded honour's worth for each higher card against it.
SIDE_HONOUR = 0.62
SPADE_HONOUR = 0.8
# What a small spade is worth when it outlasts everyone else's.
LONG_SPADE = 0.85
# How often a short suit really brings a ruff when the others can still follow.
RUFF = 0.62
# In the two-player draw, the share of the spades and high cards seen that a player gets to keep.
KEPT = 0.8

Cards = tuple[Card, ...]


def strength(pack: Pack, card: Card) -> float:
    """Roughly the tricks that a card is worth, with nothing known of the rest of the hand."""
    suit = pack.suit[card]
    above = len(pack.ranks[suit]) - pack.rank[card]
    return 0.5 + 0.5 * 0.8**above if suit == SPADES else 0.9 * 0.65**above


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
        self.must_beat = rules.play.must_beat
        self.opponents = self.others - rules.partnered
        self.average = self.tricks / rules.hands
        self.drawn = rules.seating is Seating.TWO
        self.pool = len(self.pack.cards) - self.tricks * (2 if self.drawn else 1)
        self.in_play = KEPT if self.drawn else min(1.0, self.others * self.tricks / self.pool)
        self._copies = Counter(self.pack.cards)
        self.holding = lru_cache(maxsize=4096)(self._holding)
        self._side_suit = lru_cache(maxsize=4096)(self._side_suit_worth)
        self._spades = lru_cache(maxsize=4096)(self._spades_worth)
        # All the hands share the tricks, so the rule of thumb is scaled to be right on average.
        rng = Random(0)
        sample = [self._count(*self._deal(rng), RUFF) for _ in range(400)]
        self._scale = self.average * len(sample) / sum(sample)

    def expected(self, hand: Iterable[Card], gone: Cards = (), *, ruffing: bool = True) -> float:
        """`gone` is the cards that are known to be out of play."""
        return min(self.tricks, self._scale * self._count(hand, gone, RUFF if ruffing else 0))

    def by_suit(self, hand: Iterable[Card]) -> dict[Suit, tuple[Card, ...]]:
        suits: dict[Suit, list[Card]] = {suit: [] for suit in self.pack.ranks}
        for card in self.pack.sort(hand):
            suits[self.pack.suit[card]].append(card)
        return {suit: tuple(cards) for suit, cards in suits.items()}

    def top_run(self, suit: Suit, cards: Cards) -> int:
        """How many of these cards nothing unseen in their suit can beat."""
        holding = self.holding(suit, cards)
        return sum(not a and not t for a, t in zip(holding.above, holding.twins, strict=True))

    def _deal(self, rng: Random) -> tuple[list[Card], Cards]:
        """A typical hand, and the cards that its player saw go."""
        if not self.drawn:
            return rng.sample(self.pack.cards, self.tricks), ()
        seen = rng.sample(self.pack.cards, 2 * self.tricks)
        pairs = zip(seen[::2], seen[1::2], strict=True)
        chosen = [pair if strength(self.pack, pair[0]) > 0.3 else pair[::-1] for pair in pairs]
        return [kept for kept, _ in chosen], tuple(thrown for _, thrown in chosen)

    def _holding(self, suit: Suit, cards: Cards, gone: Cards = ()) -> Holding:
        above, twins, unseen = [], [], 0
        for card in self.pack.ranks[suit]:
            mine = cards.count(card)
            theirs = self._copies[card] - mine - gone.count(card)
            above += [unseen] * mine
            twins += [theirs] * mine
            unseen += theirs
        return Holding(tuple(above), tuple(twins), unseen)

    def _count(self, hand: Iterable[Card], gone: Cards, ruff: float) -> float:
        suits, out = self.by_suit(hand), self.by_suit(gone)
        spades = self._spades(suits.pop(SPADES), out[SPADES])
        total = sum(spades)
        chances: list[float] = []
        for suit, cards in suits.items():
            winners, ruffs = self._side_suit(suit, cards, out[suit])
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
        self, suit: Suit, cards: Cards, gone: Cards
    ) -> tuple[float, tuple[float, ...]]:
        """The tricks from high cards, and the chance of each round that could be ruffed."""
        above, twins, unseen = self.holding(suit, cards, gone)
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

    def _spades_worth(self, cards: Cards, gone: Cards) -> tuple[float, ...]:
        above, twins, unseen = self.holding(SPADES, cards, gone)
        worths = []
        for place in range(len(cards)):
            guards = len(cards) - place - 1
            by_rank = sum(
                chance * SPADE_HONOUR ** (higher + 3 * max(0, higher - guards))
                for higher, chance in self._outranked(above[place], twins[place])
            )
            # The others spend about one spade each on ruffs before length comes to count.
            by_length = self._has_fewer(place + 2, unseen) ** self.others
            if self.drawn:
                by_length = sum(binomial(unseen, KEPT)[: place + 2])
            worths.append(max(by_rank, LONG_SPADE * by_length))
        return tuple(worths)


@lru_cache(maxsize=16)
def appraiser(rules: RuleSet) -> Appraiser:
    return Appraiser(rules)
