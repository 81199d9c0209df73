"""A whole rule set, and the table that it implies."""

from typing import Any

from pydantic import Field

from . import choices as c
from .cards import ALL_CARDS, JOKERS, PLAIN_CARDS, Card, Seat
from .fields import Section, one_of
from .score_options import EndingRules, ScoringRules
from .table_options import BiddingRules, DeckRules, PlayRules

_SIDE_SEATS: dict[c.Seating, tuple[tuple[Seat, ...], ...]] = {
    c.Seating.PARTNERS: ((0, 2), (1, 3)),
    c.Seating.SOLO: ((0,), (1,), (2,), (3,)),
    c.Seating.SIX: ((0, 3), (1, 4), (2, 5)),
    c.Seating.THREE: ((0,), (1,), (2,)),
    c.Seating.DUMMY: ((0,), (1,), (2,)),
    c.Seating.TWO: ((0,), (1,)),
}


class RuleSet(Section):
    """Build one with `resolve_rules`, which also refuses options that conflict."""

    seating: c.Seating = one_of(
        c.Seating.PARTNERS, c.Seating, "Seating", "How many play, and who is partnered with whom."
    )
    deck: DeckRules = Field(default=DeckRules(), title="The cards")
    bidding: BiddingRules = Field(default=BiddingRules(), title="Bidding")
    play: PlayRules = Field(default=PlayRules(), title="Play")
    scoring: ScoringRules = Field(default=ScoringRules(), title="Scoring")
    ending: EndingRules = Field(default=EndingRules(), title="Ending")

    @property
    def side_seats(self) -> tuple[tuple[Seat, ...], ...]:
        """For each side, the seats that its people or bots sit in."""
        return _SIDE_SEATS[self.seating]

    @property
    def sides(self) -> int:
        return len(self.side_seats)

    @property
    def seats(self) -> int:
        return self.sides * len(self.side_seats[0])

    @property
    def partnered(self) -> bool:
        return len(self.side_seats[0]) == 2

    @property
    def hands(self) -> int:
        """Hands of cards on the table: one more than the seats where there is a dummy."""
        return self.seats + (self.seating is c.Seating.DUMMY)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The pack, in the order from which it is shuffled."""
        left_out = {*self.deck.removed, *(j for j in JOKERS if j not in self.deck.top_trumps)}
        pack = tuple(card for card in ALL_CARDS if card not in left_out)
        return pack * 2 if self.seating is c.Seating.SIX else pack

    @property
    def tricks(self) -> int:
        """Tricks in a hand."""
        if self.seating not in (c.Seating.THREE, c.Seating.SIX):
            return 13
        jokers = sum(joker in self.deck.top_trumps for joker in JOKERS)
        return (len(PLAIN_CARDS) + jokers - len(self.deck.removed)) // 3

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")
