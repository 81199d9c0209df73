"""Bidding figures, from score sheets. Online games and paper both leave one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from gameplay import rules as engine
from gameplay.rules.choices import DOUBLE_NILS
from gameplay.rules.public import SideResult
from gameplay.rules.sheet_entry import SheetEntry
from gameplay.rules.sheet_reading import read_hand

FIGURES = ("hands", "contracts", "contracts_made", "nils", "nils_made", "bags")


def figures_by_seat(
    rules: engine.RuleSet, sheets: Iterable[dict[str, Any] | None]
) -> dict[tuple[int, int], Counter[str]]:
    """By side and seat within it. Contracts and bags are the side's, and a nil is its bidder's."""
    figures: dict[tuple[int, int], Counter[str]] = defaultdict(Counter)
    seats = len(rules.side_seats[0])
    for side, entry, scored in _lines(rules, sheets):
        contract = int(bool(scored.contract))
        made = int(contract and not scored.set)
        for seat in range(seats):
            figures[side, seat].update(
                hands=1, contracts=contract, contracts_made=made, bags=scored.bags_taken
            )
        for seat, kept in _nils(entry, seats):
            figures[side, seat].update(nils=1, nils_made=int(kept))
    return figures


def _lines(
    rules: engine.RuleSet, sheets: Iterable[dict[str, Any] | None]
) -> Iterator[tuple[int, SheetEntry, SideResult]]:
    for sheet in filter(None, sheets):
        try:
            ledger = engine.score_sheet({**sheet, "rules": rules.to_json()})
        except engine.SheetError:
            # A sheet that today's scorer refuses must not hold up the club's ratings.
            continue
        for written, scored in zip(sheet["hands"], ledger.hands, strict=True):
            for side, entry in enumerate(read_hand(rules, written)):
                yield side, entry, scored[side]


def _nils(entry: SheetEntry, seats: int) -> Iterator[tuple[int, bool]]:
    """Each seat that bid nil, and whether it took no trick."""
    for seat in range(seats):
        own_bid = entry.bids[seat] if len(entry.bids) == seats else 0
        if entry.replacing_call in DOUBLE_NILS or not isinstance(own_bid, int):
            yield seat, not (entry.tricks[seat] if len(entry.tricks) == seats else entry.taken)
