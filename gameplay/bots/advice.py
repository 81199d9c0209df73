"""The expert's figures in words: why one choice does better than another."""

from gameplay.rules import BLIND_NIL, NIL, Action, Phase, View, card_name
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

_NILS = (a.Bid(NIL), a.Bid(BLIND_NIL))


def percent(chance: float) -> str:
    """Sampling proves nothing, so this never claims a certainty."""
    if chance > 0.99:
        return "over 99%"
    return "under 1%" if chance < 0.01 else f"{chance:.0%}"


def phrase(action: Action) -> str:
    match action:
        case a.Play(card):
            return f"the {card_name(card)}"
        case a.Bid(str(nil)):
            return nil.replace("_", " ")
        case a.Bid(number) | a.Raise(number):
            return f"a bid of {number}"
        case a.Blind(number):
            return f"a blind {number}"
        case a.Look():
            return "looking at your cards"
    return "the usual choice"


def advantage(view: View, better: Estimate, worse: Estimate) -> str:
    """The main thing that `better` gains, in words that suit any reader. Empty if none is clear."""
    if better.action in _NILS:
        return f"A nil would hold {percent(better.nil)} of the time, which is worth the risk."
    reasons = _chances(view, better, worse)
    if (saved := worse.bags - better.bags) >= CLEAR_BAGS and (worth := bag_worth(view)) < 0:
        reasons.append((-worth * saved, f"It takes {saved:.1f} fewer bags, on average."))
    denied = worse.rival_points - better.rival_points
    if denied >= CLEAR_POINTS and view.rules.sides == 2 and _rival_nil(view):
        sentence = f"It costs the side that bid nil about {denied:.0f} points, on average."
        reasons.append((denied / 2, sentence))
    # Points follow from the other reasons, so they are named only where those explain little.
    if (gained := better.points - worse.points + denied) >= CLEAR_POINTS:
        reasons.append((gained / 4, f"It gains about {gained:.0f} points on this hand."))
    return max(reasons)[1] if reasons else ""


def _chances(view: View, better: Estimate, worse: Estimate) -> list[tuple[float, str]]:
    """Each sentence with about how many points it accounts for."""
    events = [("The contract is made", better.contract, worse.contract, CONTRACT_STAKE)]
    if view.phase is Phase.PLAY:
        rivals = "The opponents are" if view.rules.sides == 2 else "The best opponent is"
        events.append((f"{rivals} set", better.rival_set, worse.rival_set, CONTRACT_STAKE))
    if _has_nil(view, better.action):
        events.append(("The nil holds", better.nil, worse.nil, NIL_STAKE))
    reasons = [
        (stake * (high - low), f"{event} {percent(high)} of the time, rather than {percent(low)}.")
        for event, high, low, stake in events
        if high - low >= CLEAR_CHANCE
    ]
    if worse.action in _NILS and (failing := 1 - worse.nil) >= CLEAR_CHANCE:
        reasons.append((NIL_STAKE * failing, f"A nil would fail {percent(failing)} of the time."))
    return reasons


def prospects(view: View, estimate: Estimate) -> str:
    """What the player can expect of the hand. Empty where that is no longer in doubt."""
    if _has_nil(view, estimate.action) and estimate.nil > 0:
        return f"The nil should hold {percent(estimate.nil)} of the time."
    if 0 < estimate.contract < 1:
        return f"Your side should make its contract {percent(estimate.contract)} of the time."
    return ""


def _has_nil(view: View, action: Action) -> bool:
    ours = (seat for seat in view.order if view.sides[seat] == my_side(view))
    return action in _NILS or any(is_nil(view, seat) for seat in ours)


def _rival_nil(view: View) -> bool:
    theirs = (seat for seat in view.order if view.sides[seat] != my_side(view))
    return any(is_nil(view, seat) and not view.tricks_won[seat] for seat in theirs)
