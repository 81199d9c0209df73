"""The tricks that my side can expect, from my cards and from what the others have said."""

from dataclasses import dataclass

from gameplay.rules import Seat, View
from gameplay.rules.choices import Constraint, Seating

from .evaluation import appraiser
from .seat import is_nil, my_hand, my_partner, my_seat

# Players bid a little under what they expect to take.
CAUTION = 0.3
# How much vaguer the guess is for a seat that has said nothing.
UNHEARD = 3
NIL_TAKES = 0.3


@dataclass(frozen=True, slots=True)
class Outlook:
    mine: float
    partners: float
    spread: float
    """The standard deviation of the side's tricks."""

    @property
    def total(self) -> float:
        return self.mine + self.partners


def outlook(view: View, *, ruffing: bool = True) -> Outlook:
    judge = appraiser(view.rules)
    me, partner = my_seat(view), my_partner(view)
    mine = judge.expected(my_hand(view), view.discarded, ruffing=ruffing)
    usual = (judge.tricks - mine) / judge.others
    shown = {seat: _shown(view, seat, usual) for seat in view.order if seat != me} | {me: mine}
    guess = {seat: usual if tricks is None else tricks for seat, tricks in shown.items()}
    # The guesses must add up to the tricks there are, and the vaguest ones give way most.
    doubt = {seat: UNHEARD if tricks is None else 1 for seat, tricks in shown.items()}
    surplus = (judge.tricks - sum(guess.values())) / (sum(doubt.values()) + 1)
    tricks = {seat: max(0.0, guess[seat] + doubt[seat] * surplus) for seat in shown}
    spread = (judge.average / 3.25) ** 0.1
    if partner is None:
        return Outlook(tricks[me], 0.0, spread)
    return Outlook(tricks[me], 0.0 if is_nil(view, partner) else tricks[partner], spread * 1.15)


def _shown(view: View, seat: Seat, usual: float) -> float | None:
    """The tricks that a seat's bid suggests, if it tells anything."""
    bid, said, side = view.bids[seat], view.announcements[seat], view.sides[seat]
    if is_nil(view, seat):
        return usual / 2 if view.rules.bidding.constraint is Constraint.SUICIDE else NIL_TAKES
    if said is not None:
        return said.sure + said.possible / 2
    if not isinstance(bid, int) or side is None or view.rules.seating is Seating.DUMMY:
        return None
    if view.rules.bidding.constraint in (Constraint.WHIZ, Constraint.MIRROR):
        return usual + 0.75 * (bid - usual)
    return bid + CAUTION
