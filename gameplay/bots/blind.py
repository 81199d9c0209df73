"""Bids made before looking. They are gambles, kept for when ordinary play would lose."""

from gameplay.rules import BLIND_NIL, Action, View
from gameplay.rules.actions import Bid, Blind, Continue, Look

from .seat import best_rival_score, is_last_hand, is_nil, my_partner, my_side, offered

# About what a side that is doing well scores on a hand, for each trick that is its share.
_POINTS_A_TRICK = 10


def look_or_not(view: View) -> Action:
    partner = my_partner(view)
    refused = any(question.seat == view.seat for question in view.questions)
    if refused or is_nil(view, partner) or not needs_a_gamble(view):
        return look(view)
    share = view.tricks_in_hand / len(view.scores)
    contracts = [action for action in offered(view, Blind) if action.bid <= share + 0.5]
    if contracts:
        return min(contracts, key=lambda action: abs(action.bid - (share - 0.6)))
    # With no cards to pass, a blind nil is nearly hopeless, and only the very last chance.
    can_pass = partner is not None and view.rules.bidding.blind_nil_exchange > 0
    if Bid(BLIND_NIL) in view.legal and (can_pass or _hands_left(view) <= 1):
        return Bid(BLIND_NIL)
    return look(view)


def look(view: View) -> Action:
    """Looking would rule out a blind contract, so the partner, who may be a person, goes first."""
    return Continue() if Continue() in view.legal else Look()


def needs_a_gamble(view: View) -> bool:
    """Whether the leader is too far ahead to be caught in the hands that remain."""
    hands_left = _hands_left(view)
    return hands_left <= 3 and deficit(view) >= 50 + 70 * max(1.0, hands_left)


def deficit(view: View) -> int:
    return best_rival_score(view) - view.scores[my_side(view)].score


def _hands_left(view: View) -> float:
    ending = view.rules.ending
    if is_last_hand(view):
        return 1
    left = float("inf") if ending.max_hands is None else ending.max_hands - view.hand_number + 1
    if ending.target is not None:
        pace = _POINTS_A_TRICK * view.tricks_in_hand / len(view.scores)
        left = min(left, (ending.target - best_rival_score(view)) / pace)
    return left
