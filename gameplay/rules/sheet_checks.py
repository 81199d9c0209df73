"""Whether a hand written on a sheet could have happened under the rules."""

from collections.abc import Iterator, Sequence

from .actions import BLIND_NIL, NIL
from .bid_limits import Bidder, allowed_bids, contract_fault, points_behind
from .cards import Side
from .choices import (
    BEMO_TRICKS,
    BLIND_CALLS,
    DOUBLE_NILS,
    MOONS,
    REPLACING_CALLS,
    CallName,
    Constraint,
    Seating,
    Style,
    Zero,
)
from .ruleset import RuleSet
from .scoring import tricks_forfeited
from .sheet_entry import SheetEntry

Faults = Iterator[str]


def hand_faults(
    rules: RuleSet, entries: Sequence[SheetEntry], scores: Sequence[int], *, bids_itself: bool
) -> Faults:
    """Later checks assume that the earlier ones passed, so take only the first fault."""
    taken = sum(entry.taken for entry in entries)
    if taken != rules.tricks:
        yield f"the tricks add up to {taken}, not {rules.tricks}"
    yield from _declarer(rules, entries)
    for side, entry in enumerate(entries):
        if bids_itself:
            if entry.bids or entry.calls or entry.blind:
                yield "the first hand bids itself, so it has no bids or calls"
        else:
            yield from _calls(rules, entry)
            yield from _bids(rules, entry)
            yield from _behind(rules, entry, points_behind(scores, side))
        yield from _extras(rules, entry, side)
    yield from _only_one_side(rules, entries)
    if rules.bidding.total_cannot_match and _total_matches_by_choice(rules, entries):
        yield f"the bids may not add up to {rules.tricks}"


def _declarer(rules: RuleSet, entries: Sequence[SheetEntry]) -> Faults:
    declarers = [entry for entry in entries if entry.declarer]
    if rules.seating is not Seating.DUMMY:
        if declarers:
            yield "only the dummy seating has a declarer"
    elif len(declarers) != 1:
        yield "exactly one side must be the declarer"
    elif declarers[0].bids and sum(declarers[0].numbers) < max(sum(e.numbers) for e in entries):
        yield "the declarer must be the highest bidder"


def _bids(rules: RuleSet, entry: SheetEntry) -> Faults:
    bidding, players = rules.bidding, len(rules.side_seats[0])
    if call := entry.replacing_call:
        if entry.bids:
            yield f"a {call.spoken} replaces the contract, so leave the bids out"
        return
    if not entry.bids:
        if entry.declarer or rules.seating is not Seating.DUMMY:
            yield "every side needs its bids"
        return
    summed = len(entry.bids) < players and bidding.style is Style.INDIVIDUAL and not entry.blind
    most = rules.tricks * (players if summed else 1)
    if any(bid > most for bid in entry.numbers):
        yield f"a bid is at most {most}"
    yield from _nils(rules, entry, players)
    yield from _zero_and_raise(rules, entry)
    if entry.numbers and not _limits_gave_way(rules, entry):
        yield from filter(None, [contract_fault(bidding, sum(entry.numbers))])
    if entry.blind and bidding.blind_min is None:
        yield "these rules have no blind contracts"
    elif entry.blind and sum(entry.numbers) < (bidding.blind_min or 0):
        yield f"a blind contract is at least {bidding.blind_min}"


def _nils(rules: RuleSet, entry: SheetEntry, players: int) -> Faults:
    bidding, nils = rules.bidding, len(entry.bids) - len(entry.numbers)
    if NIL in entry.bids and bidding.zero is not Zero.NIL:
        yield "these rules have no nil"
    if BLIND_NIL in entry.bids and not bidding.blind_nil:
        yield "these rules have no blind nil"
    if nils and len(entry.bids) < players:
        yield "a nil needs each player's bid"
    if nils and len(entry.tricks) < players:
        yield "a nil needs each player's tricks"
    if bidding.constraint is Constraint.SUICIDE and nils != 1:
        yield "in suicide exactly one partner bids nil"


def _zero_and_raise(rules: RuleSet, entry: SheetEntry) -> Faults:
    bidding = rules.bidding
    # Mirror forces a zero on a hand with no spades, and a second partner may add nothing.
    excused = bidding.constraint is Constraint.MIRROR or (
        bidding.no_raise_by_one and any(entry.numbers)
    )
    if bidding.zero is Zero.FORBIDDEN and 0 in entry.numbers and not excused:
        yield "a bid is at least 1"
    # A sheet does not say who bid first, so only two ones are sure to be a raise by one.
    if bidding.no_raise_by_one and entry.bids == (1, 1) and not bidding.second_round:
        yield "a partner's bid may not be raised by one"


def _limits_gave_way(rules: RuleSet, entry: SheetEntry) -> bool:
    """Whether a player could have been left no bid within the contract limits."""
    bidding = rules.bidding
    if bidding.constraint in (Constraint.WHIZ, Constraint.MIRROR):
        return True
    if bidding.style is Style.PARTNERSHIP or len(entry.bids) < 2:
        return False
    openers = allowed_bids(Bidder(bidding, rules.tricks, None, closes=False))
    return any(
        first in openers and second in allowed_bids(Bidder(bidding, rules.tricks, first, True))
        for first, second in (entry.bids, entry.bids[::-1])
    )


def _behind(rules: RuleSet, entry: SheetEntry, behind: int) -> Faults:
    bidding, call = rules.bidding, entry.replacing_call
    blind = entry.blind or BLIND_NIL in entry.bids or call in BLIND_CALLS
    if blind and behind < bidding.blind_behind:
        yield f"a blind bid needs the side to be {bidding.blind_behind} behind"
    if call in DOUBLE_NILS and behind < bidding.double_nil_behind:
        yield f"a double nil needs the side to be {bidding.double_nil_behind} behind"


def _calls(rules: RuleSet, entry: SheetEntry) -> Faults:
    calls = dict(entry.calls)
    if len(REPLACING_CALLS.intersection(calls)) > 1:
        yield "only one call can replace a side's contract"
    for call, kept in entry.calls:
        if call not in rules.bidding.calls:
            yield f"these rules have no {call.spoken} call"
        if kept not in _possible_outcomes(rules, call, entry.taken):
            yield f"the {call.spoken} call does not agree with the tricks"
        if call in (CallName.NO_TRUMP, *BEMO_TRICKS) and not entry.numbers:
            yield f"the {call.spoken} call needs a contract"
        if call in DOUBLE_NILS and entry.taken > 1 and len(entry.tricks) < 2:
            yield "a double nil needs each player's tricks"
    if calls.get(CallName.BIG_BEMO) and calls.get(CallName.LITTLE_BEMO) is False:
        yield "a side that made the big bemo made the little one too"
    if entry.blind and entry.replacing_call in (CallName.MOON, CallName.DOUBLE_NIL):
        yield f"made before looking, that call is blind_{entry.replacing_call}"


def _possible_outcomes(rules: RuleSet, call: CallName, taken: int) -> set[bool]:
    if call in MOONS:
        return {taken == rules.tricks}
    if call in DOUBLE_NILS:
        return {taken == 0}
    if call is CallName.NO_TRUMP:
        return {True, False}
    return {taken >= BEMO_TRICKS.get(call, 1), taken == rules.tricks}


def _extras(rules: RuleSet, entry: SheetEntry, side: Side) -> Faults:
    scoring = rules.scoring
    if entry.cancel_card and scoring.bag_cancel_card is None:
        yield "these rules have no card that cancels a bag"
    if entry.high_spade_run and not scoring.wong_bonuses:
        yield "a run of high spades counts only with Wong's bonuses"
    if entry.high_spade_run > entry.taken:
        yield "a run of high spades cannot be longer than the tricks taken"
    if entry.points is not None and not entry.reason:
        yield "points written in by hand need a reason"
    if entry.to == side:
        yield "a side cannot hand tricks to itself"
    if tricks_forfeited(scoring, entry) and entry.to is None and rules.sides > 2:
        yield '"to" must name the side that gets the tricks'


def _only_one_side(rules: RuleSet, entries: Sequence[SheetEntry]) -> Faults:
    calls = [dict(entry.calls) for entry in entries]
    if sum(CallName.ACES in made for made in calls) > 1:
        yield "only one side can hold all four aces"
    if sum(any(made.get(bemo) for bemo in BEMO_TRICKS) for made in calls) > 1:
        yield "only one side can take the first tricks for a bemo"
    if sum(entry.high_spade_run > 0 for entry in entries) > 1:
        yield "only one side can end the hand with a run"
    if sum(entry.cancel_card for entry in entries) > (2 if rules.seating is Seating.SIX else 1):
        yield "too many sides claim the cancel card"


def _total_matches_by_choice(rules: RuleSet, entries: Sequence[SheetEntry]) -> bool:
    """The rule gives way to a forced bid, so a total is let through if one may have been."""
    bidding = rules.bidding
    if bidding.constraint is not Constraint.NONE or bidding.min_contract >= rules.tricks:
        return False
    if any(entry.blind or entry.replacing_call for entry in entries):
        return False
    contracts = [sum(entry.numbers) for entry in entries]
    top = bidding.max_contract
    # Only the maximum can pin a bid: a second partner's near it, or a team's on the minimum.
    if top is not None and bidding.style is Style.INDIVIDUAL and max(contracts) >= top - 1:
        return False
    return sum(contracts) == rules.tricks and top != max(1, bidding.min_contract)
