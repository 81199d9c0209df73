"""What each card is under a rule set: its suit, and how it ranks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from .cards import CLUBS, DIAMONDS, HEARTS, RANKS, SPADES, Card, Suit
from .ruleset import RuleSet


@dataclass(frozen=True, slots=True)
class Pack:
    cards: tuple[Card, ...]
    """In shuffling order, with both copies where there are two packs."""
    ranks: Mapping[Suit, tuple[Card, ...]]
    """Each suit's cards, highest first. Top trumps are listed under spades."""
    suit: Mapping[Card, Suit]
    rank: Mapping[Card, int]
    """Higher beats lower within a suit."""
    place: Mapping[Card, int]
    """Position in a sorted hand."""

    def sort(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        return tuple(sorted(cards, key=self.place.__getitem__))

    def of_suit(self, cards: Iterable[Card], suit: Suit) -> list[Card]:
        suits = self.suit
        return [card for card in cards if suits[card] == suit]

    def beats(self, card: Card, winning: Card) -> bool:
        """Whether `card`, played later, takes over. Of two identical cards the later one does."""
        if self.suit[card] == self.suit[winning]:
            return self.rank[card] >= self.rank[winning]
        return self.suit[card] == SPADES

    def winning(self, cards: Sequence[Card]) -> int:
        """The position of the card that is winning a trick."""
        best = 0
        for position in range(1, len(cards)):
            if self.beats(cards[position], cards[best]):
                best = position
        return best


@lru_cache(maxsize=256)
def pack_for(rules: RuleSet) -> Pack:
    cards, top = rules.cards, rules.deck.top_trumps
    ranks = {}
    # Black and red alternate, so that a sorted hand is easy to read.
    for suit in (SPADES, HEARTS, CLUBS, DIAMONDS):
        natural = (rank + suit for rank in reversed(RANKS))
        kept = tuple(card for card in natural if card in cards and card not in top)
        ranks[suit] = top + kept if suit == SPADES else kept
    in_order = [card for run in ranks.values() for card in run]
    return Pack(
        cards=cards,
        ranks=ranks,
        suit={card: suit for suit, run in ranks.items() for card in run},
        rank={card: len(run) - i for run in ranks.values() for i, card in enumerate(run)},
        place={card: i for i, card in enumerate(in_order)},
    )
