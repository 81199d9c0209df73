"""The points of one hand."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from .actions import BLIND_NIL
from .cards import Side
from .choices import DOUBLE_NILS, MOONS, BlindLoss, CallName, FailedNilTricks, Seating, SetPenalty
from .public import Line, Score, SideResult
from .ruleset import RuleSet
from .score_options import ScoringRules
from .sheet_entry import SheetEntry
from .wording import counted

TRICK_POINTS = 10
TEN_BID = 10
BLIND_MOON_POINTS = 400
GAME_CALL_POINTS = 500
"""What goes on the sheet for a call that is worth the game."""
BOTH_FAILED_BONUS = 100
SIDE_CALL_POINTS = {
    CallName.LITTLE_BEMO: (60, -60),
    CallName.BIG_BEMO: (90, -90),
    CallName.ACES: (100, 0),
}


class Outright(NamedTuple):
    """A game won or lost on the spot, whatever the score."""

    side: Side
    won: bool
    reason: str


class _Tricks(NamedTuple):
    own: int
    """Those that count toward the contract, less any handed over."""
    gift: int
    """Those handed over by another side. They help a contract, and are never bags."""

    @property
    def total(self) -> int:
        return self.own + self.gift


class _Contract(NamedTuple):
    lines: list[Line]
    set: bool = False
    overtricks: int = 0


def score_hand(
    rules: RuleSet, entries: Sequence[SheetEntry], before: Sequence[Score]
) -> tuple[tuple[SideResult, ...], list[Outright]]:
    results: list[SideResult] = []
    outright: list[Outright] = []
    for side, tricks in enumerate(_counting_tricks(rules, entries)):
        entry = entries[side]
        routs = sum(_both_nils_failed(other) for other in entries if other is not entry)
        result = _score_side(rules, entry, tricks, before[side], routs)
        results.append(result)
        outright += (Outright(side, *end) for end in _outright(rules, entry, tricks, result))
    return tuple(results), outright


def tricks_forfeited(scoring: ScoringRules, entry: SheetEntry) -> int:
    renege = scoring.renege if entry.renege and isinstance(scoring.renege, int) else 0
    return renege + entry.penalty_tricks


def _counting_tricks(rules: RuleSet, entries: Sequence[SheetEntry]) -> list[_Tricks]:
    own, gifts = [], [0] * len(entries)
    for side, entry in enumerate(entries):
        counting = entry.taken
        if rules.scoring.failed_nil_tricks is not FailedNilTricks.COUNT:
            counting -= sum(tricks for _, tricks in entry.nils)
        handed = min(counting, tricks_forfeited(rules.scoring, entry))
        if handed:
            gifts[1 - side if entry.to is None else entry.to] += handed
        own.append(counting - handed)
    return list(map(_Tricks, own, gifts))


def _score_side(
    rules: RuleSet, entry: SheetEntry, tricks: _Tricks, before: Score, routs: int
) -> SideResult:
    scoring = rules.scoring
    defending = rules.seating is Seating.DUMMY and not entry.declarer
    if call := entry.replacing_call:
        contract = _replacing_call(rules, entry, tricks, call)
    elif defending or not entry.bids:
        contract = _unbid(scoring, entry, tricks)
    else:
        contract = _contract(scoring, entry, tricks)
    bags, bag_lines = _bags(scoring, entry, contract)
    lines = [*contract.lines, *_nils(scoring, entry), *bag_lines, *_side_calls(entry)]
    lines += [Line("Both opponents failed their double nil", BOTH_FAILED_BONUS)] * routs
    if scoring.wong_bonuses and entry.blind:
        lines.append(Line("Doubled for bidding blind", sum(line.points for line in lines)))
    carried, penalties = _bag_limit(scoring, before.bags + bags)
    lines += penalties
    if entry.points is not None:
        lines = [Line(entry.reason, entry.points)]
    if entry.penalty_points:
        lines.append(Line("Director's penalty", -entry.penalty_points))
    points = sum(line.points for line in lines)
    return SideResult(
        points=points,
        score=before.score + points,
        bags=carried,
        set=contract.set,
        contract=None if defending else entry.contract(rules.tricks),
        tricks=entry.taken,
        nils=len(entry.nils),
        bags_taken=bags,
        lines=tuple(lines),
    )


def _set_by_renege(scoring: ScoringRules, entry: SheetEntry) -> bool:
    return entry.renege and scoring.renege == "set"


def _unbid(scoring: ScoringRules, entry: SheetEntry, tricks: _Tricks) -> _Contract:
    """A hand that bids itself, or a defender against the dummy."""
    if _set_by_renege(scoring, entry):
        return _Contract([Line("Set for a renege", 0)], set=True)
    return _Contract([Line(f"Took {counted(tricks.total, 'trick')}", TRICK_POINTS * tricks.total)])


def _contract(scoring: ScoringRules, entry: SheetEntry, tricks: _Tricks) -> _Contract:
    bid = sum(entry.numbers)
    no_trump = dict(entry.calls).get(CallName.NO_TRUMP)
    ten_bid = scoring.ten_bid if bid >= TEN_BID else None
    win = loss = ten_bid or TRICK_POINTS * bid
    if ten_bid and scoring.ten_bid_loss is not None:
        loss = scoring.ten_bid_loss
    # Wong doubles a blind bid's whole score instead.
    if entry.blind and not scoring.wong_bonuses:
        win *= 2
        loss *= 2 if scoring.blind_loss is BlindLoss.DOUBLE else 1
    if no_trump is not None:
        win, loss = 2 * win, 2 * loss
    name = f"Bid {bid}{' blind' * entry.blind}{' no trump' * (no_trump is not None)}"
    overtricks = max(0, tricks.own - bid)

    if _set_by_renege(scoring, entry):
        return _Contract([Line(f"{name}, set for a renege", -loss)], set=True)
    if no_trump is False:
        return _Contract([Line(f"{name}, but won a trick by trumping", -loss)], set=True)
    if tricks.total < bid:
        ordinary = not (entry.blind or ten_bid or no_trump)
        if ordinary and scoring.set_penalty is SetPenalty.SHORTFALL:
            loss = TRICK_POINTS * (bid - tricks.total)
        return _Contract([Line(f"{name}, set {bid - tricks.total} short", -loss)], set=True)
    if _set_for_overtricks(scoring, bid, overtricks, exempt=bool(entry.blind or ten_bid)):
        return _Contract([Line(f"{name}, set for {counted(overtricks, 'overtrick')}", -loss)], True)
    lines = [Line(f"{name} and made it", win)] if entry.numbers else []
    if scoring.wong_bonuses and entry.numbers:
        lines += _wong_bonuses(bid, overtricks, entry.high_spade_run)
    return _Contract(lines, overtricks=overtricks)


def _set_for_overtricks(scoring: ScoringRules, bid: int, overtricks: int, *, exempt: bool) -> bool:
    if bid == 0:
        return False
    limit = None if exempt else scoring.set_at_overtricks
    return (limit is not None and overtricks >= limit) or (
        scoring.set_at_double and overtricks >= bid
    )


# By (bid, overtricks): what Wong's figures add to 10 a trick bid and minus 10 a bag.
_WONG_LOW_BIDS = {(0, 0): 100, (1, 0): 50, (2, 0): 20, (2, 1): 10}


def _wong_bonuses(bid: int, overtricks: int, run: int) -> Iterator[Line]:
    if bonus := _WONG_LOW_BIDS.get((bid, overtricks)):
        yield Line("Bonus for a low bid", bonus)
    if bid > 6:
        yield Line("Bonus for a bid above six", TRICK_POINTS * (bid - 6))
    if run and not overtricks:
        yield Line(f"Closing run of {counted(run, 'high spade')}", TRICK_POINTS * run)


def _stakes(scoring: ScoringRules, call: CallName) -> tuple[int | Literal["game"], ...]:
    """What a moon or a double nil wins, and what it loses."""
    match call:
        case CallName.MOON:
            return scoring.moon, GAME_CALL_POINTS if scoring.moon == "game" else scoring.moon
        case CallName.BLIND_MOON:
            return BLIND_MOON_POINTS, BLIND_MOON_POINTS
        case CallName.DOUBLE_NIL:
            return scoring.double_nil_win, scoring.double_nil_loss
    return "game", "game"


def _replacing_call(
    rules: RuleSet, entry: SheetEntry, tricks: _Tricks, call: CallName
) -> _Contract:
    made = tricks.total >= rules.tricks if call in MOONS else entry.taken == 0
    made = made and not _set_by_renege(rules.scoring, entry)
    stake = _stakes(rules.scoring, call)[not made]
    points = GAME_CALL_POINTS if stake == "game" else stake
    name = call.spoken.capitalize()
    line = Line(f"{name} made", points) if made else Line(f"{name} failed", -points)
    return _Contract([line], set=not made)


def _both_nils_failed(entry: SheetEntry) -> bool:
    return entry.replacing_call in DOUBLE_NILS and len(entry.tricks) == 2 and all(entry.tricks)


def _nils(scoring: ScoringRules, entry: SheetEntry) -> Iterator[Line]:
    for bid, tricks in entry.nils:
        name, win, loss = "Nil", scoring.nil_win, scoring.nil_loss
        if bid == BLIND_NIL:
            name, win, loss = "Blind nil", scoring.blind_nil_win, scoring.blind_nil_loss
        yield Line(f"{name} failed", -loss) if tricks else Line(f"{name} made", win)


def _bags(scoring: ScoringRules, entry: SheetEntry, contract: _Contract) -> tuple[int, list[Line]]:
    bags, lines = contract.overtricks, []
    if scoring.failed_nil_tricks is FailedNilTricks.BAGS:
        bags += sum(tricks for _, tricks in entry.nils)
    if bags and entry.cancel_card and entry.numbers and not contract.set:
        bags -= 1
        lines.append(Line("The cancel card drops a bag", 0))
    if bags:
        lines.append(Line(counted(bags, "bag"), bags * scoring.bag_points))
    return bags, lines


def _bag_limit(scoring: ScoringRules, bags: int) -> tuple[int, list[Line]]:
    limit = scoring.bag_limit
    if limit is None or bags < limit:
        return bags, []
    times, left = divmod(bags, limit) if scoring.bags_carry else (1, 0)
    penalty = scoring.bag_penalty * times
    return left, [Line(f"Penalty for {counted(limit * times, 'bag')}", -penalty)]


def _side_calls(entry: SheetEntry) -> Iterator[Line]:
    for call, kept in entry.calls:
        if call in SIDE_CALL_POINTS:
            win, loss = SIDE_CALL_POINTS[call]
            yield Line(f"{call.label} made", win) if kept else Line(f"{call.label} failed", loss)


def _outright(
    rules: RuleSet, entry: SheetEntry, tricks: _Tricks, result: SideResult
) -> Iterator[tuple[bool, str]]:
    if entry.renege and rules.scoring.renege == "game":
        yield False, "A renege lost the game."
        return
    call = entry.replacing_call
    if call and _stakes(rules.scoring, call)[result.set] == "game":
        yield not result.set, f"A {call.spoken} {'lost' if result.set else 'won'} the game."
    boston = (result.contract or 0) >= TEN_BID and tricks.own == rules.tricks
    if boston and rules.ending.boston_wins and not _set_by_renege(rules.scoring, entry):
        yield True, "A Boston won the game."
