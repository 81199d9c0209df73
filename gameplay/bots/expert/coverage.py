"""Which decisions the expert searches. The standard bot makes the rest."""

from gameplay.rules import Phase, RuleSet, View
from gameplay.rules.actions import Blind
from gameplay.rules.choices import CallName, Seating

_PHASES = frozenset(
    {Phase.BLIND, Phase.COME_OUT, Phase.BID, Phase.CONTRACT, Phase.RAISE, Phase.PLAY}
)


def is_modelled(rules: RuleSet) -> bool:
    return rules.seating in (Seating.PARTNERS, Seating.SOLO)


def searches(view: View) -> bool:
    """Whether the kernel models the choice that this seat has to make now."""
    if not view.legal or not is_modelled(view.rules):
        return False
    # A call changes what a hand is about, except the aces, which cost nothing.
    if any(made.call is not CallName.ACES for made in view.calls):
        return False
    if max(view.cards_left) > view.tricks_in_hand:
        return False
    if view.phase is Phase.ANSWER:
        return isinstance(view.questions[-1].action, Blind)
    return view.phase in _PHASES
