"""Deals that each stand alone, so that tables playing the same cards can be compared."""

from collections.abc import Mapping
from typing import Any

from .choices import BLIND_CALLS, DOUBLE_NILS, CallName
from .resolve import resolve_rules
from .ruleset import RuleSet
from .scoring import GAME_CALL_POINTS
from .sheets import score_sheet


def standalone(rules: RuleSet, deals: int) -> RuleSet:
    """`rules` for exactly `deals` hands, none of which depends on the ones before it."""
    spec, bidding = rules.to_json(), rules.bidding
    barred = {CallName.BLIND_DOUBLE_NIL}
    if bidding.blind_behind:
        barred |= BLIND_CALLS
        spec["bidding"] |= {"blind_nil": False, "blind_min": None, "blind_come_out": False}
    if bidding.double_nil_behind:
        barred |= DOUBLE_NILS
    spec["bidding"]["calls"] = [call for call in bidding.calls if call not in barred]
    spec["bidding"]["first_hand_bids_itself"] = False
    spec["deck"]["misdeal"] = []
    spec["scoring"] |= {"bag_limit": None, "bags_as_last_digit": False}
    for option, value in spec["scoring"].items():
        if value == "game":
            spec["scoring"][option] = "set" if option == "renege" else GAME_CALL_POINTS
    spec["ending"] = {"target": None, "max_hands": deals, "tie": "draw"}
    return resolve_rules(spec)


def deal_points(rules: RuleSet, sheet: Mapping[str, Any]) -> list[tuple[float, ...]]:
    """Each deal's points for each side, with every bag charged its share of the penalty.

    `rules` are the event's own. The `standalone` ones on the sheet have no bag limit to share out.
    """
    limit = rules.scoring.bag_limit
    share = rules.scoring.bag_penalty / limit if limit else 0
    alone = standalone(rules, max(1, len(sheet["hands"])))
    ledger = score_sheet({"rules": alone, "hands": sheet["hands"]})
    return [tuple(side.points - share * side.bags_taken for side in hand) for hand in ledger.hands]
