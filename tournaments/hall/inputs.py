"""What a scorecard has to ask under a rule set, so that the page need know no rules."""

from collections.abc import Sequence
from dataclasses import dataclass

from gameplay.rules import Ledger, RuleSet
from gameplay.rules.bid_limits import contract_range, points_behind
from gameplay.rules.choices import (
    BLIND_CALLS,
    DOUBLE_NILS,
    REPLACING_CALLS,
    CallName,
    Constraint,
    Seating,
    Style,
    Zero,
)


@dataclass(frozen=True, slots=True)
class CallInput:
    name: str
    label: str
    # It is made in place of bids, and the tricks show whether it was kept.
    replaces_bids: bool
    each_players_tricks: bool


@dataclass(frozen=True, slots=True)
class Inputs:
    tricks: int
    players: int
    # The side names one contract, unless a player goes nil.
    team_bid: bool
    lowest_bid: int
    highest_bid: int
    lowest_blind_bid: int | None
    nil: bool
    declarer: bool
    calls: list[CallInput]
    cancel_card: bool
    high_spade_run: bool
    renege_hands_over_tricks: bool
    counts_bags: bool
    bag_limit: int | None
    # So many lose the game.
    sets_in_a_row: int | None
    sets_in_total: int | None


@dataclass(frozen=True, slots=True)
class HandInputs:
    """What depends on the score before a hand."""

    bids_itself: bool
    # For each side, which of "blind", "blind_nil" and the calls are open to it.
    offers: list[list[str]]


def inputs_for(rules: RuleSet) -> Inputs:
    bidding, scoring = rules.bidding, rules.scoring
    team_bid = rules.partnered and bidding.style is Style.PARTNERSHIP
    # A second partner may add nothing, and mirror forces a zero on a hand with no spades.
    zero = bidding.zero is Zero.PLAIN or bidding.no_raise_by_one
    zero |= bidding.constraint is Constraint.MIRROR and bidding.zero is not Zero.NIL
    bids = range(0 if zero else 1, rules.tricks + 1)
    if team_bid and bidding.constraint is Constraint.NONE:
        bids = contract_range(bidding, rules.tricks, bids.start) or bids
    return Inputs(
        tricks=rules.tricks,
        players=len(rules.side_seats[0]),
        team_bid=team_bid,
        lowest_bid=bids[0],
        highest_bid=bids[-1],
        lowest_blind_bid=bidding.blind_min,
        nil=bidding.zero is Zero.NIL,
        declarer=rules.seating is Seating.DUMMY,
        calls=[
            CallInput(call.value, call.label, call in REPLACING_CALLS, call in DOUBLE_NILS)
            for call in bidding.calls
        ],
        cancel_card=scoring.bag_cancel_card is not None,
        high_spade_run=scoring.wong_bonuses,
        renege_hands_over_tricks=isinstance(scoring.renege, int),
        counts_bags=bool(scoring.bag_limit or scoring.bag_points),
        bag_limit=scoring.bag_limit,
        sets_in_a_row=rules.ending.sets_in_a_row,
        sets_in_total=rules.ending.sets_in_total,
    )


def hand_inputs(ledger: Ledger) -> list[HandInputs]:
    """For each hand written, and then for the next."""
    rules = ledger.rules
    befores = [[0] * rules.sides, *([side.score for side in hand] for hand in ledger.hands)]
    return [
        HandInputs(
            bids_itself=rules.bidding.first_hand_bids_itself and number == 0,
            offers=[_offers(rules, scores, side) for side in range(rules.sides)],
        )
        for number, scores in enumerate(befores)
    ]


def every_offer(rules: RuleSet) -> list[str]:
    """For a hand that is written before the score going into it is known."""
    return _offers(rules, [0, max(rules.bidding.blind_behind, rules.bidding.double_nil_behind)], 0)


def _offers(rules: RuleSet, scores: Sequence[int], side: int) -> list[str]:
    bidding, behind = rules.bidding, points_behind(scores, side)
    may_go_blind = behind >= bidding.blind_behind

    def is_open(call: CallName) -> bool:
        far_enough = call not in DOUBLE_NILS or behind >= bidding.double_nil_behind
        return far_enough and (may_go_blind or call not in BLIND_CALLS)

    blind = {"blind": bidding.blind_min is not None, "blind_nil": bidding.blind_nil}
    offers = [name for name, allowed in blind.items() if allowed and may_go_blind]
    return offers + [call.value for call in bidding.calls if is_open(call)]
