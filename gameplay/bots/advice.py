"""The expert's figures in words: why one choice does better than another."""

from gameplay.rules import BLIND_NIL, NIL, Action, View, card_name
from gameplay.rules import actions as a

from .expert import Estimate
from .seat import is_nil, my_side
from .stakes import bag_worth

# Smaller gaps than these may be luck in the sampled deals.
CLEAR_CHANCE = 0.04
CLEAR_BAGS = 0.15
CLEAR_POINTS = 1.5
# About what is at stake in each, in points, so that the weightiest reason is the one given.
CONTRACT_STAKE = 120
NIL_STAKE = 200


def percent(chance: float) -> str:
    """Sampling proves nothing, so this never claims a certainty."""
    if chance > 0.99:
        return "over 99%"
    return "under 1%" if chance < 0.01 else f"{chance:.0%}"


def phrase(action: Action) -> str:
    match action:
        case a.Play(card):
            return f"the {card_name(card)}"
        case a.Bid(bid) if bid in (NIL, BLIND_NIL):
            return str(bid).replace("_", " ")
        case a.Bid(number) | a.Raise(number):
            return f"a bid of {number}"
        case a.Blind(number):
            return f"a blind {number}"
        case a.Look():
            return "looking at your cards"
    return "the usual choice"


def advantage(view: View, better: Estimate, worse: Estimate) -> str:
    """The main thing that `better` gains, as a sentence that suits any reader."""
    one_rival = view.rules.sides == 2
    rivals = "The opponents are set" if one_rival else "The leading opponent is set"
    chances = [
        ("The contract is made", better.contract, worse.contract, CONTRACT_STAKE),
        (rivals, better.rival_set, worse.rival_set, CONTRACT_STAKE),
    ]
    if _has_nil(view, better.action):
        chances.append(("The nil holds", better.nil, worse.nil, NIL_STAKE))
    reasons = [
        (stake * (high - low), f"{event} {percent(high)} of the time, rather than {percent(low)}.")
        for event, high, low, stake in chances
        if high - low >= CLEAR_CHANCE
    ]
    if worse.nil < 1 - CLEAR_CHANCE and not _has_nil(view, better.action):
        failing = 1 - worse.nil
        reasons.append((NIL_STAKE * failing, f"A nil would fail {percent(failing)} of the time."))
    if (saved := worse.bags - better.bags) >= CLEAR_BAGS and (worth := bag_worth(view)) < 0:
        reasons.append((-worth * saved, f"It takes {saved:.1f} fewer bags, on average."))
    if (denied := worse.rival_points - better.rival_points) >= CLEAR_POINTS and _rival_nil(view):
        sentence = f"It costs the side that bid nil about {denied:.0f} points, on average."
        reasons += [(denied / 2, sentence)] * one_rival
    # Points follow from the other reasons, so they are named only where those explain little.
    if (gained := better.points - worse.points + denied) >= CLEAR_POINTS:
        reasons.append((gained / 4, f"It gains about {gained:.0f} points on this hand."))
    if reasons:
        return max(reasons)[1]
    return "At this score, it gives a slightly better chance of winning the game."


def prospects(view: View, estimate: Estimate) -> str:
    """What the player can expect of the hand. Empty where that is no longer in doubt."""
    if _has_nil(view, estimate.action) and estimate.nil > 0:
        return f"The nil should hold {percent(estimate.nil)} of the time."
    if 0 < estimate.contract < 1:
        return f"Your side should make its contract {percent(estimate.contract)} of the time."
    return ""


def _has_nil(view: View, action: Action) -> bool:
    ours = (seat for seat in view.order if view.sides[seat] == my_side(view))
    return action in (a.Bid(NIL), a.Bid(BLIND_NIL)) or any(is_nil(view, seat) for seat in ours)


def _rival_nil(view: View) -> bool:
    theirs = (seat for seat in view.order if view.sides[seat] != my_side(view))
    return any(is_nil(view, seat) and not view.tricks_won[seat] for seat in theirs)
