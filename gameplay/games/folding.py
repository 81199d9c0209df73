"""What each kind of log entry does to a game."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from gameplay import rules as engine

from .models import Game, LogEntry
from .places import Ruling, places_with_concessions
from .snapshot import Pause, SeatState, Snapshot, nonces

Changes = dict[str, Any]


def fold(before: Snapshot, entry: LogEntry) -> Snapshot:
    return replace(before, seq=entry.seq, at=entry.at, **_CHANGES[entry.kind](before, entry))


def _seat(before: Snapshot, entry: LogEntry) -> SeatState:
    assert entry.seat is not None
    return before.seats[entry.seat]


def _with_seat(before: Snapshot, entry: LogEntry, **changes: Any) -> Changes:
    seats = (
        replace(seat, **changes) if index == entry.seat else seat
        for index, seat in enumerate(before.seats)
    )
    return {"seats": tuple(seats)}


def _newcomer(before: Snapshot, entry: LogEntry, who: dict[str, Any]) -> SeatState:
    seat = SeatState(**who, bank=before.setup.bank_seconds)
    return replace(seat, absent_since=entry.at) if seat.is_person else seat


def _created(before: Snapshot, entry: LogEntry) -> Changes:
    return {"seats": tuple(_newcomer(before, entry, who) for who in entry.data["seats"])}


def _seat_taken(before: Snapshot, entry: LogEntry) -> Changes:
    old, new = _seat(before, entry), _newcomer(before, entry, entry.data)
    if before.state is not None:
        # The nonce is part of every shuffle, and play need not stop until the newcomer sits.
        new = replace(new, nonce=old.nonce, stand_in=old.stand_in if new.is_person else None)
    seats = tuple(new if index == entry.seat else seat for index, seat in enumerate(before.seats))
    return {"seats": seats, **_fresh_turn(before, entry)}


def _replaced(before: Snapshot, entry: LogEntry) -> Changes:
    gone = (*before.replaced_players, _seat(before, entry).player_id)
    return {**_seat_taken(before, entry), "replaced_players": gone}


def _sat(before: Snapshot, entry: LogEntry) -> Changes:
    nonce = entry.data.get("nonce", _seat(before, entry).nonce)
    present = {"sat": True, "stand_in": None, "absent_since": None, "timeouts_in_a_row": 0}
    return _with_seat(before, entry, nonce=nonce, **present) | _fresh_turn(before, entry)


def _fresh_turn(before: Snapshot, entry: LogEntry) -> Changes:
    return {"turn_began": entry.at} if before.state and before.state.turn == entry.seat else {}


def _stand_in(before: Snapshot, entry: LogEntry) -> Changes:
    since = _seat(before, entry).absent_since or entry.at
    return _with_seat(before, entry, stand_in=entry.bot_level, absent_since=since)


def _started(before: Snapshot, entry: LogEntry) -> Changes:
    setup = before.setup
    minutes = setup.rules.ending.max_minutes
    allowed = timedelta(minutes=minutes or 0, seconds=before.added_before_the_deal)
    return {
        "state": engine.new_game(setup.rules, setup.seed, nonces(before), setup.first_dealer),
        "status": Game.Status.PLAYING,
        "turn_seq": entry.seq,
        "turn_began": entry.at,
        "time_limit": entry.at + allowed if minutes else None,
        "downtime_counted_to": entry.at,
    }


def _move(before: Snapshot, entry: LogEntry) -> Changes:
    assert before.state is not None
    state = engine.apply(before.state, engine.parse_action(entry.data))
    changes: Changes = {"state": state, "turn_seq": entry.seq, "turn_began": entry.at}
    if before.claimed_by is None:
        changes |= _charge_the_clock(before, entry)
    elif len(state.finished) > len(before.state.finished):
        changes["claimed_by"] = None
    if state.over:
        changes["status"] = Game.Status.FINISHED
        if before.conceded:
            places = places_with_concessions(state.ledger, before.conceded)
            changes["ruling"] = Ruling(places, str(state.ledger.end_reason))
    return changes


def _charge_the_clock(before: Snapshot, entry: LogEntry) -> Changes:
    seat, allowed = _seat(before, entry), before.setup.turn_seconds
    if seat.bot or (allowed is None and seat.sat):
        return {}
    if entry.bot_level:
        return _with_seat(before, entry, bank=0, timeouts_in_a_row=seat.timeouts_in_a_row + 1)
    over = max(0.0, (entry.at - before.turn_began).total_seconds() - (allowed or 0))
    # A substitute who moves has arrived, whether or not they sat first.
    present = {"sat": True, "absent_since": None, "timeouts_in_a_row": 0}
    return _with_seat(before, entry, bank=max(0.0, seat.bank - over), **present)


def _claimed(before: Snapshot, entry: LogEntry) -> Changes:
    return {"claimed_by": entry.seat, **_charge_the_clock(before, entry)}


def _later(moment: datetime | None, seconds: float) -> datetime | None:
    return moment and moment + timedelta(seconds=seconds)


def _downtime(before: Snapshot, entry: LogEntry) -> Changes:
    """Moves each clock on by the time that it must not count."""
    seats = zip(before.seats, entry.data["absent_seconds"], strict=True)
    return {
        "turn_began": _later(before.turn_began, entry.data["turn_seconds"]),
        "time_limit": _later(before.time_limit, entry.data["game_seconds"]),
        "seats": tuple(replace(s, absent_since=_later(s.absent_since, by)) for s, by in seats),
        "downtime_counted_to": entry.at,
    }


def _paused(before: Snapshot, entry: LogEntry) -> Changes:
    status = Game.Status.PAUSED if before.state else before.status
    return {"status": status, "pause": Pause(entry.at, entry.data["reason"])}


def _resumed(before: Snapshot, entry: LogEntry) -> Changes:
    status = Game.Status.PLAYING if before.state else before.status
    return {"status": status, "pause": None, **_downtime(before, entry)}


def _time_added(before: Snapshot, entry: LogEntry) -> Changes:
    seconds = entry.data["seconds"]
    if entry.seat is not None:
        return _with_seat(before, entry, bank=_seat(before, entry).bank + seconds)
    if before.state is None:
        return {"added_before_the_deal": before.added_before_the_deal + seconds}
    limit = before.time_limit or (before.pause.since if before.pause else entry.at)
    return {"state": engine.more_time(before.state), "time_limit": _later(limit, seconds)}


def _time_up(before: Snapshot, entry: LogEntry) -> Changes:
    assert before.state is not None
    return {"state": engine.time_up(before.state), "time_limit": None}


def _conceded(before: Snapshot, entry: LogEntry) -> Changes:
    side, level = entry.data["side"], before.setup.stand_in_level
    seats = (
        replace(seat, stand_in=level, absent_since=None)
        if before.side_of(index) == side and seat.is_person
        else seat
        for index, seat in enumerate(before.seats)
    )
    return {"seats": tuple(seats), "conceded": (*before.conceded, side)}


def _awarded(before: Snapshot, entry: LogEntry) -> Changes:
    ruling = Ruling(tuple(entry.data["places"]), entry.data["reason"])
    return {"status": Game.Status.FINISHED, "pause": None, "ruling": ruling}


def _abandoned(before: Snapshot, entry: LogEntry) -> Changes:
    reason = entry.data["reason"]
    return {"status": Game.Status.ABANDONED, "pause": None, "abandoned_because": reason}


_CHANGES: dict[str, Callable[[Snapshot, LogEntry], Changes]] = {
    LogEntry.Kind.CREATED: _created,
    LogEntry.Kind.SEAT_TAKEN: _seat_taken,
    LogEntry.Kind.REPLACED: _replaced,
    LogEntry.Kind.SAT: _sat,
    LogEntry.Kind.STAND_IN: _stand_in,
    LogEntry.Kind.STARTED: _started,
    LogEntry.Kind.MOVE: _move,
    LogEntry.Kind.CLAIMED: _claimed,
    LogEntry.Kind.DOWNTIME: _downtime,
    LogEntry.Kind.PAUSED: _paused,
    LogEntry.Kind.RESUMED: _resumed,
    LogEntry.Kind.TIME_ADDED: _time_added,
    LogEntry.Kind.TIME_UP: _time_up,
    LogEntry.Kind.CONCEDING: lambda before, entry: _with_seat(before, entry, conceding=True),
    LogEntry.Kind.PLAYING_ON: lambda before, entry: _with_seat(before, entry, conceding=False),
    LogEntry.Kind.CONCEDED: _conceded,
    LogEntry.Kind.AWARDED: _awarded,
    LogEntry.Kind.ABANDONED: _abandoned,
}
