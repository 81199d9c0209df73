"""From a score sheet's JSON to typed values. Only shapes are checked here."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from .actions import BLIND_NIL, NIL, BidValue
from .choices import CallName, Constraint, Zero
from .errors import SheetError, quoted
from .public import Score
from .ruleset import RuleSet
from .sheet_entry import SheetEntry

MAX_POINTS = 1_000_000
MAX_REASON = 200
_NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")
_FLAGS = ("blind", "cancel_card", "declarer", "renege")
_NUMBERS = {
    "high_spade_run": (0, 18),
    "penalty_points": (0, MAX_POINTS),
    "penalty_tricks": (0, 18),
    "points": (-MAX_POINTS, MAX_POINTS),
}
_SIDE_KEYS = {"bids", "tricks", "calls", "to", "reason", *_FLAGS, *_NUMBERS}


def read_object(json: object, what: str, keys: Collection[str]) -> dict[str, object]:
    """A null is read as a key left out."""
    if not isinstance(json, Mapping):
        raise SheetError(f"{what} must be an object")
    for key in json:
        if key not in keys:
            raise SheetError(f"{what} has no key {quoted(key)}")
    return {key: value for key, value in json.items() if value is not None}


def read_number(json: object, what: str, low: int, high: int) -> int:
    if type(json) is not int or not low <= json <= high:
        raise SheetError(f"{what} must be a whole number from {low} to {high}")
    return json


def read_start(rules: RuleSet, json: object) -> tuple[Score, ...]:
    if not isinstance(json, list) or len(json) != rules.sides:
        raise SheetError(f"start must list {rules.sides} sides")
    most_bags = rules.scoring.bag_limit - 1 if rules.scoring.bag_limit else 10_000
    sides = [read_object(side, "a side of start", ("score", "bags")) for side in json]
    return tuple(
        Score(
            read_number(side.get("score", 0), "a starting score", -MAX_POINTS, MAX_POINTS),
            read_number(side.get("bags", 0), "starting bags", 0, most_bags),
        )
        for side in sides
    )


def read_hand(rules: RuleSet, json: object) -> tuple[SheetEntry, ...]:
    if not isinstance(json, list) or len(json) != rules.sides:
        raise SheetError(f"a hand must list {rules.sides} sides")
    return tuple(_read_side(rules, side) for side in json)


def _read_side(rules: RuleSet, json: object) -> SheetEntry:
    given = read_object(json, "a side", _SIDE_KEYS)
    values: dict[str, Any] = {key: _read_flag(given[key], key) for key in _FLAGS if key in given}
    for key, (low, high) in {**_NUMBERS, "to": (0, rules.sides - 1)}.items():
        if key in given:
            values[key] = read_number(given[key], key, low, high)
    if "tricks" not in given:
        raise SheetError("every side needs its tricks")
    players = len(rules.side_seats[0])
    # The dummy's tricks may be written beside its declarer's.
    piles = _each_player(given["tricks"], "tricks", 2 if values.get("declarer") else players)
    tricks = tuple(read_number(pile, "tricks", 0, rules.tricks) for pile in piles)
    if "bids" in given:
        values["bids"] = _read_bids(rules, _each_player(given["bids"], "bids", players))
    reason = given.get("reason", "")
    if not isinstance(reason, str) or len(reason) > MAX_REASON or _NOT_TEXT.search(reason):
        raise SheetError(f"a reason must be text of at most {MAX_REASON} characters")
    calls = read_object(given.get("calls", {}), "calls", tuple(CallName))
    kept = tuple((CallName(call), _read_flag(value, call)) for call, value in calls.items())
    return SheetEntry(tricks=tricks, calls=kept, reason=reason.strip(), **values)


def _read_flag(json: object, what: str) -> bool:
    if not isinstance(json, bool):
        raise SheetError(f"{what} must be true or false")
    return json


def _each_player(json: object, what: str, players: int) -> list[object]:
    values = json if isinstance(json, list) else [json]
    if len(values) not in (1, players):
        raise SheetError(f"{what} must be one value for the side, or one for each player")
    return values


def _read_bids(rules: RuleSet, values: list[object]) -> tuple[BidValue, ...]:
    bids = [_read_bid(value) for value in values]
    bidding = rules.bidding
    adds_nothing = (
        bidding.no_raise_by_one
        and bidding.constraint is Constraint.NONE
        and any(isinstance(bid, int) and bid > 0 for bid in bids)
    )
    if bidding.zero is Zero.NIL and not adds_nothing:
        return tuple(NIL if bid == 0 else bid for bid in bids)
    return tuple(bids)


def _read_bid(json: object) -> BidValue:
    if json in (NIL, BLIND_NIL):
        return NIL if json == NIL else BLIND_NIL
    if type(json) is not int or json < 0:
        raise SheetError('a bid must be a number of tricks, "nil" or "blind_nil"')
    return json
