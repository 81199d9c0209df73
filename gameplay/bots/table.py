"""What one player can know during the tricks: the cards gone, who is void, and the odds."""

from collections import Counter
from functools import cached_property

from gameplay.rules import Card, Seat, View, pack_for
from gameplay.rules.actions import Play
from gameplay.rules.cards import SPADES, Suit

from .odds import holds_fewer
from .seat import is_nil, my_hand, my_partner, my_seat, offered, partner_of


class Table:
    """Seen from the hand that is to play, which is the dummy when its partner plays for it."""

    def __init__(self, view: View) -> None:
        assert view.playing is not None
        self.view = view
        self.pack = pack_for(view.rules)
        self.suit = self.pack.suit
        self.rank = self.pack.rank
        self.me: Seat = view.playing
        self.partner = partner_of(view, self.me)
        self.opponents = [seat for seat in view.order if seat not in (self.me, self.partner)]
        self.open_hands = {my_seat(view): my_hand(view), **dict(view.exposed)}
        self.hand = self.open_hands[self.me]
        self.legal = sorted({play.card for play in offered(view, Play)}, key=self._low_first)
        self.nils = [
            seat for seat in view.order if not view.tricks_won[seat] and is_nil(view, seat)
        ]
        start = view.order.index(self.me)
        later = view.order[start + 1 :] + view.order[:start]
        self.to_play = later[: len(later) - len(view.trick)]
        self._shares: dict[tuple[Seat, Suit], int] = {}

    def _low_first(self, card: Card) -> tuple[bool, int, str]:
        return self.suit[card] == SPADES, self.rank[card], card

    def mine(self, suit: Suit) -> list[Card]:
        """My cards of a suit, highest first."""
        return self.pack.of_suit(self.hand, suit)

    @cached_property
    def played(self) -> list[Card]:
        done = [play.card for trick in self.view.tricks for play in trick.plays]
        return done + [play.card for play in self.view.trick]

    @cached_property
    def known(self) -> dict[Seat, list[Card]]:
        """Cards that are certainly in other hands: face up, passed there, or given in the cut."""
        view = self.view
        known: dict[Seat, list[Card]] = {seat: [] for seat in view.order}
        given = list(view.cut_given) if not (view.passed or view.rules.deck.pass_cards) else []
        if (partner := my_partner(view)) is not None:
            known[partner] += [card for card in view.passed if card not in my_hand(view)]
        for seat, card in given:
            known[seat].append(card)
        for seat, cards in known.items():
            if seat in self.open_hands:
                known[seat] = list(self.open_hands[seat])
            elif cards:
                known[seat] = [card for card in cards if card not in self.played]
        return known

    @cached_property
    def unseen(self) -> dict[Suit, list[int]]:
        """The ranks of the cards whose place I do not know."""
        left = Counter(self.pack.cards)
        for cards in (self.played, self.view.discarded, *self.known.values()):
            for card in cards:
                left[card] -= 1
        unseen: dict[Suit, list[int]] = {suit: [] for suit in self.pack.ranks}
        for card, copies in left.items():
            if copies > 0:
                unseen[self.suit[card]] += [self.rank[card]] * copies
        return unseen

    @cached_property
    def voids(self) -> set[tuple[Seat, Suit]]:
        voids = set()
        for plays in (*(trick.plays for trick in self.view.tricks), self.view.trick):
            if plays:
                led = self.suit[plays[0].card]
                voids |= {(seat, led) for seat, card in plays if self.suit[card] != led}
        return voids

    def higher(self, card: Card) -> int:
        """How many cards of its suit outside my hand and my partner's known ones beat this."""
        suit, rank = self.suit[card], self.rank[card]
        shown = (other for seat in self.opponents for other in self.known[seat])
        return sum(other >= rank for other in self.unseen[suit]) + sum(
            self.suit[other] == suit and self.rank[other] >= rank for other in shown
        )

    def lower(self, card: Card) -> int:
        return sum(other < self.rank[card] for other in self.unseen[self.suit[card]])

    def has(self, seat: Seat, suit: Suit, low: int = 0, high: int = 99) -> float:
        """The chance that a seat holds a card of the suit with a rank from `low` to `high`."""
        for card in self.known[seat]:
            if self.suit[card] == suit and low <= self.rank[card] <= high:
                return 1.0
        held = self._hidden(seat)
        if held <= 0 or (seat, suit) in self.voids:
            return 0.0
        ranks = self.unseen[suit]
        if seat in self.nils:
            ranks = [rank for rank in ranks if (seat, suit, rank) not in self._denied]
        count = sum(low <= rank <= high for rank in ranks)
        return 1 - holds_fewer(1, of=count, held=held, pool=self._pool(seat, suit))

    def ruffs(self, seat: Seat, suit: Suit, over: int = 0) -> float:
        """The chance that a seat is out of a side suit and has a spade of at least this rank."""
        void = 1 - self.has(seat, suit)
        return void * self.has(seat, SPADES, over) if void > 0.005 else 0.0

    def can_beat(self, seat: Seat, card: Card, led: Suit) -> float:
        """The chance that a seat is able to beat a card that is winning the trick."""
        rank = self.rank[card]
        if self.suit[card] != led:
            return self.ruffs(seat, led, rank)
        higher = self.has(seat, led, rank)
        return higher if led == SPADES else min(1.0, higher + self.ruffs(seat, led))

    def stands(self, card: Card, led: Suit) -> float:
        """The chance that no opponent who is still to play beats it. A nil will not try to."""
        chance = 1.0
        for seat in self.to_play:
            if seat != self.partner and seat not in self.nils:
                chance *= 1 - self.can_beat(seat, card, led)
        return chance

    def forced_over(self, seat: Seat, card: Card, led: Suit) -> float:
        """The chance that a seat must follow suit, and has nothing under this card."""
        if self.suit[card] != led:
            return 0.0
        return max(0.0, self.has(seat, led) - self.has(seat, led, high=self.rank[card] - 1))

    @cached_property
    def _denied(self) -> set[tuple[Seat, Suit, int]]:
        """Cards that a nil would have played if it held them: its highest loser, or any loser."""
        denied: set[tuple[Seat, Suit, int]] = set()
        for plays, _ in self.view.tricks:
            cards = [play.card for play in plays]
            led = self.suit[cards[0]]
            for place, (seat, card) in enumerate(plays):
                if place and seat in self.nils and self.suit[card] == led:
                    best = cards[self.pack.winning(cards[:place])]
                    top = self.rank[best] if self.suit[best] == led else 20
                    lowest = self.rank[card] + 1 if self.rank[card] < top else 0
                    denied |= {(seat, led, rank) for rank in range(lowest, top)}
        return denied

    def _hidden(self, seat: Seat) -> int:
        return self.view.cards_left[seat] - len(self.known[seat])

    def _pool(self, seat: Seat, suit: Suit) -> int:
        """Among how many places an unseen card of the suit could be, as this seat's odds go."""
        if (seat, suit) not in self._shares:
            weights = self._weights
            rivals = sum(w for other, w in weights.items() if (other, suit) not in self.voids)
            self._shares[seat, suit] = round(self._hidden(seat) * rivals / weights[seat])
        return self._shares[seat, suit]

    @cached_property
    def _weights(self) -> dict[Seat | None, float]:
        """Each seat's pull on an unseen card: stronger if its voids leave it few others to hold.

        None stands for the cards that are out of play.
        """
        total = sum(map(len, self.unseen.values()))
        weights: dict[Seat | None, float] = {}
        for seat in self.view.order:
            if (held := self._hidden(seat)) > 0:
                possible = sum(
                    len(ranks)
                    for suit, ranks in self.unseen.items()
                    if (seat, suit) not in self.voids
                )
                weights[seat] = held / max(1, possible)
        aside = total - sum(max(0, self._hidden(seat)) for seat in self.view.order)
        return weights | {None: max(0, aside) / max(1, total)}
