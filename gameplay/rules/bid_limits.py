"""Which bids the rules allow, for the table and the score sheet alike.

A fault is a clause, so that it can follow "hand 3:" or be made into a sentence.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .actions import BLIND_NIL, NIL, BidValue
from .cards import Side
from .choices import Constraint, Zero
from .table_options import BiddingRules


class Bidder(NamedTuple):
    """What bears on one player's bid."""

    rules: BiddingRules
    tricks: int
    partner: BidValue | None
    closes: bool
    """This bid completes the side's contract."""
    spades: int = 0


def points_behind(scores: Sequence[int], side: Side) -> int:
    return max(scores) - scores[side]


def contract_fault(rules: BiddingRules, contract: int) -> str | None:
    if contract < rules.min_contract:
        return f"the minimum contract is {rules.min_contract}"
    if rules.max_contract is not None and contract > rules.max_contract:
        return f"the maximum contract is {rules.max_contract}"
    return None


def contract_range(rules: BiddingRules, tricks: int, least: int) -> range:
    """The contracts that a side may name as one number, from `least` up."""
    return range(max(least, rules.min_contract), min(tricks, rules.max_contract or tricks) + 1)


@lru_cache(maxsize=4096)
def allowed_bids(bidder: Bidder) -> tuple[BidValue, ...]:
    """Never empty: the contract limits give way first, by as little as they can, then `zero`."""
    every: list[BidValue] = [NIL, *range(bidder.tricks + 1)]
    bids = [bid for bid in every if not _firm_fault(bidder, bid)] or [0]
    least = min(_outside_limits(bidder, bid) for bid in bids)
    return tuple(bid for bid in bids if _outside_limits(bidder, bid) == least)


def bid_fault(bidder: Bidder, bid: BidValue) -> str | None:
    return _firm_fault(bidder, bid) or contract_fault(bidder.rules, _contract(bidder, bid))


def _firm_fault(bidder: Bidder, bid: BidValue) -> str | None:
    rules = bidder.rules
    if bid == BLIND_NIL:
        return "a blind nil has to be bid before looking at the cards"
    if isinstance(bid, int) and bid > bidder.tricks:
        return f"a bid is at most {bidder.tricks}"
    raising = rules.no_raise_by_one and isinstance(bidder.partner, int)
    if raising and bid == 1:
        return "you may add nothing to your partner's bid, or two or more"
    if bid == NIL and rules.zero is not Zero.NIL:
        return "there is no nil in this game"
    if fault := _constraint_fault(bidder, bid):
        return fault
    if bid == 0 and rules.zero is not Zero.PLAIN and not raising:
        return "a bid is at least 1"
    return None


def _constraint_fault(bidder: Bidder, bid: BidValue) -> str | None:
    spades = min(bidder.spades, bidder.tricks)
    match bidder.rules.constraint:
        case Constraint.WHIZ if bid not in (NIL, spades):
            return f"in whiz you bid your number of spades, {spades}, or nil"
        case Constraint.MIRROR if (0 if bid == NIL else bid) != spades:
            return f"in mirror you bid your number of spades, {spades}"
        case Constraint.SUICIDE if bidder.partner is not None:
            if (bid == NIL) != isinstance(bidder.partner, int):
                return "in suicide exactly one partner bids nil"
    return None


def _contract(bidder: Bidder, bid: BidValue) -> int:
    return sum(part for part in (bid, bidder.partner) if isinstance(part, int))


def _outside_limits(bidder: Bidder, bid: BidValue) -> int:
    rules, contract = bidder.rules, _contract(bidder, bid)
    if bid == NIL and not isinstance(bidder.partner, int):
        return 0
    # In suicide the partner of a number must go nil, so that number is the whole contract.
    closes = bidder.closes or rules.constraint is Constraint.SUICIDE
    short = rules.min_contract - contract if closes else 0
    return max(0, short, contract - (rules.max_contract or contract))
