"""One side's line on a score sheet: the record that online play and paper both give the scorer."""

from dataclasses import dataclass, fields
from typing import Any

from .actions import BidValue
from .cards import Side
from .choices import MOONS, REPLACING_CALLS, CallName
from .public import as_json


@dataclass(frozen=True, slots=True, kw_only=True)
class SheetEntry:
    bids: tuple[BidValue, ...] = ()
    """One a player, one for the whole side, or none. A zero that means nil is already `nil`."""
    tricks: tuple[int, ...]
    blind: bool = False
    calls: tuple[tuple[CallName, bool], ...] = ()
    """Each call, and whether it was kept."""
    cancel_card: bool = False
    high_spade_run: int = 0
    declarer: bool = False
    renege: bool = False
    penalty_points: int = 0
    penalty_tricks: int = 0
    to: Side | None = None
    points: int | None = None
    reason: str = ""

    @property
    def taken(self) -> int:
        return sum(self.tricks)

    @property
    def numbers(self) -> list[int]:
        return [bid for bid in self.bids if isinstance(bid, int)]

    @property
    def nils(self) -> list[tuple[BidValue, int]]:
        """Each nil, with the tricks that its bidder took."""
        pairs = zip(self.bids, self.tricks, strict=False)
        return [(bid, tricks) for bid, tricks in pairs if not isinstance(bid, int)]

    @property
    def replacing_call(self) -> CallName | None:
        return next((call for call, _ in self.calls if call in REPLACING_CALLS), None)

    def contract(self, tricks_in_hand: int) -> int | None:
        if call := self.replacing_call:
            return tricks_in_hand if call in MOONS else 0
        return sum(self.numbers) if self.bids else None

    def to_json(self) -> dict[str, Any]:
        json: dict[str, Any] = {}
        for field in fields(self):
            value = getattr(self, field.name)
            if value == field.default:
                continue
            if field.name == "calls":
                json["calls"] = {call.value: kept for call, kept in value}
            else:
                single = isinstance(value, tuple) and len(value) == 1
                json[field.name] = as_json(value[0] if single else value)
        return json
