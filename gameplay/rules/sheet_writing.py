"""Writing a finished hand down, as a scorekeeper at a real table would."""

from itertools import takewhile

from .actions import BidValue
from .calls import kept
from .cards import SPADES, Seat, Side
from .choices import Seating
from .hand import Hand
from .public import Trick
from .sheet_entry import SheetEntry

_LOW_SPADES = frozenset(rank + SPADES for rank in "2345678")


def entries(hand: Hand) -> tuple[SheetEntry, ...]:
    return tuple(_entry(hand, side) for side in range(hand.rules.sides))


def _entry(hand: Hand, side: Side) -> SheetEntry:
    rules, team = hand.rules, hand.team_bids[side]
    seats = rules.side_seats[side]
    tricks = tuple(hand.tricks_won[seat] for seat in seats)
    dealt = [card for seat in seats for card in hand.dealt[seat]]
    declarer = rules.seating is Seating.DUMMY and hand.declarer == side
    if declarer and hand.dummy is not None:
        tricks = (tricks[0] + hand.tricks_won[hand.dummy],)
        dealt += hand.dealt[hand.dummy]
    return SheetEntry(
        bids=_bids(hand, side),
        tricks=tricks,
        blind=bool(team and team.blind),
        calls=tuple((m.call, kept(hand, m)) for m in hand.calls if hand.side(m.seat) == side),
        cancel_card=hand.cancel_card in dealt,
        high_spade_run=_high_spade_run(hand, side) if rules.scoring.wong_bonuses else 0,
        declarer=declarer,
    )


def _bids(hand: Hand, side: Side) -> tuple[BidValue, ...]:
    bids, team = [hand.bids[seat] for seat in hand.rules.side_seats[side]], hand.team_bids[side]
    if hand.replaced(side):
        return ()
    if team is None:
        return tuple(bid for bid in bids if bid is not None)
    if all(bid is None for bid in bids):
        return (team.tricks,)
    return tuple(team.tricks if bid is None else bid for bid in bids)


def _high_spade_run(hand: Hand, seat: Seat) -> int:
    def counts(trick: Trick) -> bool:
        card = dict(trick.plays)[trick.winner]
        low = card in _LOW_SPADES and card not in hand.rules.deck.top_trumps
        return trick.winner == seat and hand.pack.suit[card] == SPADES and not low

    return len(list(takewhile(counts, reversed(hand.tricks))))
