"""Whether a game is over, and who won."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from .cards import Side
from .choices import Tie
from .public import SideResult
from .score_options import MAX_HANDS, EndingRules
from .scoring import Outright
from .wording import times

LONGEST_GAME = 200
"""Hands on a sheet. A game that is still tied by then is drawn."""

Rows = Sequence[Sequence[SideResult]]


class Verdict(NamedTuple):
    winner: Side | Literal["draw"]
    reason: str
    first: frozenset[Side]
    """The winner, or the sides that share a draw."""
    losers: frozenset[Side]
    """Sides that lost by a rule, and so come last whatever their score."""


class _End(NamedTuple):
    reason: str
    winners: Sequence[Side] = ()
    losers: Sequence[Side] = ()


def judge(
    ending: EndingRules, rows: Rows, outright: Sequence[Outright], *, time_up: bool
) -> Verdict | None:
    end = next(_ends(ending, rows, outright, time_up), None)
    if end is None:
        return None
    last, reason = rows[-1], end.reason
    sides = range(len(last))
    contenders = end.winners or [side for side in sides if side not in end.losers] or sides
    best = _best(contenders, [result.score for result in last])
    if len(best) > 1 and ending.tie is Tie.HIGHER_LAST_BID:
        best = _best(best, [result.contract or 0 for result in last])
        reason += " The higher bid on the last hand broke the tie." * (len(best) == 1)
    if len(best) == 1:
        return Verdict(best[0], reason, frozenset(best), frozenset(end.losers))
    if ending.tie is Tie.DRAW or len(rows) >= LONGEST_GAME:
        return Verdict("draw", f"{reason} It is a draw.", frozenset(best), frozenset(end.losers))
    return None


def _best(sides: Sequence[Side], values: Sequence[int]) -> list[Side]:
    top = max(values[side] for side in sides)
    return [side for side in sides if values[side] == top]


def _ends(
    ending: EndingRules, rows: Rows, outright: Sequence[Outright], time_up: bool
) -> Iterator[_End]:
    """Every reason to stop, in the order that they take precedence."""
    if outright:
        yield _End(
            " ".join(dict.fromkeys(end.reason for end in outright)),
            winners=[end.side for end in outright if end.won],
            losers=[end.side for end in outright if not end.won],
        )
    if len(rows) >= ending.min_hands:
        yield from _sets(ending, rows)
        scores = [result.score for result in rows[-1]]
        if ending.floor is not None and min(scores) <= ending.floor:
            sunk = [side for side, score in enumerate(scores) if score <= ending.floor]
            yield _End(f"A side fell to {ending.floor} points.", losers=sunk)
        if ending.target is not None and max(scores) >= ending.target:
            yield _End(f"The target of {ending.target} points was reached.")
    if len(rows) >= (ending.max_hands or MAX_HANDS):
        yield _End("The last hand was played.")
    if time_up:
        yield _End("Time ran out.")


def _sets(ending: EndingRules, rows: Rows) -> Iterator[_End]:
    running, total = ending.sets_in_a_row, ending.sets_in_total
    reasons = {}
    for side in range(len(rows[-1])):
        if running and sum(row[side].set for row in rows[-running:]) == running:
            reasons[side] = f"A side was set {times(running)}{' in a row' * (running > 1)}."
        elif total and sum(row[side].set for row in rows) >= total:
            reasons[side] = f"A side was set {times(total)}."
    if reasons:
        yield _End(next(iter(reasons.values())), losers=list(reasons))
