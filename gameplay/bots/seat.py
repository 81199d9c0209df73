"""The view as its own seat reads it: who is with me, what is on offer, and who is nil."""

from typing import TypeVar

from gameplay.rules import BLIND_NIL, NIL, Action, Card, Seat, Side, View
from gameplay.rules.choices import DOUBLE_NILS

A = TypeVar("A", bound=Action)


def my_seat(view: View) -> Seat:
    assert view.seat is not None
    return view.seat


def my_side(view: View) -> Side:
    side = view.sides[my_seat(view)]
    assert side is not None
    return side


def my_hand(view: View) -> tuple[Card, ...]:
    return view.hand or ()


def partner_of(view: View, seat: Seat) -> Seat | None:
    side = view.sides[seat]
    return next(
        (other for other in view.order if other != seat and view.sides[other] == side), None
    )


def my_partner(view: View) -> Seat | None:
    return partner_of(view, my_seat(view))


def offered(view: View, kind: type[A]) -> list[A]:
    return [action for action in view.legal if isinstance(action, kind)]


def is_nil(view: View, seat: Seat | None) -> bool:
    """Whether the seat promised to take no trick, whatever has happened since."""
    if seat is None:
        return False
    bid = view.bids[seat]
    if bid in (NIL, BLIND_NIL) or (bid == 0 and view.rules.scoring.wong_bonuses):
        return True
    return any(
        made.call in DOUBLE_NILS and view.sides[made.seat] == view.sides[seat]
        for made in view.calls
    )


def best_rival_score(view: View) -> int:
    mine = my_side(view)
    return max(total.score for side, total in enumerate(view.scores) if side != mine)


def is_last_hand(view: View) -> bool:
    limit = view.rules.ending.max_hands
    return view.time_up or (limit is not None and view.hand_number >= limit)
