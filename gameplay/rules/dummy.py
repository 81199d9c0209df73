"""Who plays a face-up hand: the `dummy` seating, and `partner_is_dummy`."""

from .cards import Seat
from .choices import MOONS, Seating
from .hand import Hand

DUMMY_SEAT = 3


def seat_the_dummy(hand: Hand) -> Hand:
    if hand.rules.seating is Seating.DUMMY:
        declarer = _high_bidder(hand)
        _, left, right = hand.clockwise(declarer)
        circle = (declarer, left, DUMMY_SEAT, right)
        order = circle[circle.index(0) :] + circle[: circle.index(0)]
        return hand._replace(declarer=declarer, dummy=DUMMY_SEAT, order=order)
    if hand.rules.play.partner_is_dummy and not hand.bids_itself:
        declarer = _high_bidder(hand)
        return hand._replace(declarer=declarer, dummy=hand.partner(declarer))
    return hand


def _high_bidder(hand: Hand) -> Seat:
    """The earliest of equals. A bid for the whole side counts for the player who made it."""
    bids = {seat: bid for seat, bid in enumerate(hand.bids) if isinstance(bid, int)}
    bids |= {team.by: team.tricks for team in hand.team_bids if team}
    bids |= {made.seat: hand.rules.tricks for made in hand.calls if made.call in MOONS}
    return max(hand.bidders, key=lambda seat: bids.get(seat, 0))
