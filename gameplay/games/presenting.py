"""The JSON that one seat, or a spectator, is shown. Its cards come only from the engine's view."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.utils import timezone

from gameplay import rules as engine
from gameplay.rules.public import as_json

from . import clock
from .models import Game
from .places import winner_of
from .snapshot import SeatState, Snapshot

Json = dict[str, Any]


def seat_view(snapshot: Snapshot, seat: int | None) -> Json:
    return seat_views(snapshot, [seat])[seat]


def seat_views(snapshot: Snapshot, viewers: Collection[int | None]) -> dict[int | None, Json]:
    """By seat. They share the parts that are the same, so change none in place."""
    if snapshot.state is None:
        views = [_before_the_deal(snapshot.setup.rules, seat) for seat in viewers]
    else:
        views = _as_json([engine.view(snapshot.state, seat) for seat in viewers])
    table = _table(snapshot)
    return {
        seat: table | view | _overruled(snapshot, seat)
        for seat, view in zip(viewers, views, strict=True)
    }


def _as_json(views: list[engine.View]) -> list[Json]:
    """Converting is most of the cost, so a value that equals the first view's is converted once."""
    if not views:
        return []
    first, converted = views[0], views[0].to_json()
    return [converted] + [
        {
            name: ready if (own := getattr(view, name)) == getattr(first, name) else as_json(own)
            for name, ready in converted.items()
        }
        for view in views[1:]
    ]


def _table(snapshot: Snapshot) -> Json:
    setup = snapshot.setup
    return {
        "id": str(setup.id),
        "commitment": setup.commitment,
        "status": str(snapshot.status),
        "seq": snapshot.seq,
        "deadline": _time(clock.deadline(snapshot)),
        "bank_starts": _time(clock.bank_starts(snapshot)),
        "time_limit": None if snapshot.is_over or snapshot.pause else _time(snapshot.time_limit),
        "pause": snapshot.pause and {"reason": snapshot.pause.reason},
        "claimed_by": snapshot.claimed_by,
        "conceded": list(snapshot.conceded),
        "places": snapshot.ruling and list(snapshot.ruling.places),
        "now": _time(timezone.now()),
        "practice": setup.kind == Game.Kind.PRACTICE,
        "seats": seats(snapshot),
        "side_names": side_names(snapshot),
    }


def _overruled(snapshot: Snapshot, seat: int | None) -> Json:
    """Where the engine would play on, but the table does not."""
    stopped = {**_NO_CHOICE, "turn": None, "playing": None}
    if snapshot.status == Game.Status.ABANDONED:
        return stopped | {"end_reason": snapshot.abandoned_because}
    if ruling := snapshot.ruling:
        outcome = {"winner": winner_of(ruling.places), "end_reason": ruling.reason}
        return {**stopped, **outcome, "phase": engine.Phase.OVER.value}
    return _NO_CHOICE if snapshot.pause or _is_played_for(snapshot, seat) else {}


def _is_played_for(snapshot: Snapshot, seat: int | None) -> bool:
    return seat is not None and (snapshot.claimed_by is not None or bool(snapshot.seats[seat].bot))


def seats(snapshot: Snapshot) -> list[Json]:
    sides = snapshot.setup.rules.sides
    return [
        {
            "name": _name(seat),
            "side": index % sides,
            "bot": seat.bot,
            "stand_in": seat.stand_in is not None,
            "sat": seat.sat or seat.bot_level is not None,
            "open": seat.is_open,
            "conceding": seat.conceding,
            "timed_out": seat.timeouts_in_a_row > 0,
        }
        for index, seat in enumerate(snapshot.seats)
    ]


def side_names(snapshot: Snapshot) -> list[str]:
    return list(snapshot.setup.side_names) or [
        " & ".join(_name(snapshot.seats[index]) for index in side)
        for side in snapshot.setup.rules.side_seats
    ]


def _name(seat: SeatState) -> str:
    return "Open seat" if seat.is_open else seat.name


def _time(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="milliseconds") if moment else None


_NO_CHOICE: Json = {"legal": [], "why_not": {}, "rest_are_mine": False, "prompt": ""}
_NULL = (
    *("turn", "playing", "misdeal_by", "dealer", "cancel_card", "hand", "drawn", "declarer"),
    *("previous", "winner", "end_reason"),
)
_EMPTY = (
    *("order", "sides", "top_trumps", "cards_left", "exposed", "cut_cards", "cut_given", "passed"),
    *("received", "discarded", "bids", "announcements", "contracts", "blind", "calls"),
    *("questions", "trick", "tricks", "tricks_won", "scores", "display_scores", "history"),
)


def _before_the_deal(rules: engine.RuleSet, seat: int | None) -> Json:
    return {
        "seat": seat,
        "phase": "waiting",
        "tricks_in_hand": rules.tricks,
        "ranks": {},
        **_NO_CHOICE,
        **dict.fromkeys(_NULL),
        **{name: [] for name in _EMPTY},
        **dict.fromkeys(("hand_number", "redeals", "stock", "total_bid"), 0),
        **dict.fromkeys(("bids_itself", "spades_broken", "time_up"), False),
    }
