"""A game as it stood after one entry of its log, and the fold that leads from one to the next."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from gameplay import rules as engine

from .models import Game, LogEntry, Seat


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Setup:
    """What never changes. It has no repr, which keeps the seed out of logs."""

    id: UUID
    kind: str
    rules: engine.RuleSet
    seed: bytes
    commitment: str
    first_dealer: int | None
    use_nonces: bool
    side_names: tuple[str, ...]
    turn_seconds: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class SeatState:
    name: str
    player_id: int | None
    bot_level: str | None
    bank: float
    sat: bool = False
    nonce: str = ""
    stand_in: str | None = None
    timeouts_in_a_row: int = 0

    @property
    def is_open(self) -> bool:
        return self.player_id is None and self.bot_level is None

    @property
    def bot(self) -> str | None:
        """The level of the bot that holds the seat, as its own or for a person."""
        return self.bot_level or self.stand_in


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Snapshot:
    setup: Setup
    seats: tuple[SeatState, ...]
    seq: int
    at: datetime
    status: str
    state: engine.State | None = None
    # The entry that opened this turn. Later ones, such as someone sitting, leave a move valid.
    turn_seq: int = 0
    turn_began: datetime
    time_limit: datetime | None = None
    downtime_counted_to: datetime
    abandoned_because: str | None = None

    @property
    def turn(self) -> int | None:
        if self.state is None or self.status != Game.Status.PLAYING:
            return None
        return self.state.turn

    @property
    def hand_number(self) -> int:
        return self.state.hand_number if self.state else 0

    @property
    def is_over(self) -> bool:
        return self.status not in Game.OPEN

    def seat_of(self, player_id: int | None) -> int | None:
        """The seat whose cards this person may see."""
        for index, seat in enumerate(self.seats):
            if player_id is not None and seat.player_id == player_id and not seat.bot_level:
                return index
        return None


def before_the_log(game: Game, seats: list[Seat]) -> Snapshot:
    setup = Setup(
        id=game.id,
        kind=game.kind,
        rules=engine.RuleSet.model_validate(game.rules),
        seed=bytes(game.seed),
        commitment=game.commitment,
        first_dealer=game.first_dealer,
        use_nonces=game.use_nonces,
        side_names=tuple(game.side_names),
        turn_seconds=game.turn_seconds,
    )
    states = tuple(
        SeatState(
            name=seat.name,
            player_id=seat.player_id,
            bot_level=seat.bot_level or None,
            bank=game.bank_seconds or 0,
        )
        for seat in seats
    )
    return Snapshot(
        setup=setup,
        seats=states,
        seq=-1,
        at=game.created_at,
        status=Game.Status.WAITING,
        turn_began=game.created_at,
        downtime_counted_to=game.created_at,
    )


def fold(before: Snapshot, entry: LogEntry) -> Snapshot:
    return replace(before, seq=entry.seq, at=entry.at, **_CHANGES[entry.kind](before, entry))


Changes = dict[str, Any]


def _seat(before: Snapshot, entry: LogEntry) -> SeatState:
    assert entry.seat is not None
    return before.seats[entry.seat]


def _with_seat(before: Snapshot, entry: LogEntry, **changes: Any) -> Changes:
    seats = (
        replace(seat, **changes) if index == entry.seat else seat
        for index, seat in enumerate(before.seats)
    )
    return {"seats": tuple(seats)}


def _seat_taken(before: Snapshot, entry: LogEntry) -> Changes:
    # A fold from the start begins with the Seat rows, which already name the occupant.
    if not _seat(before, entry).is_open:
        return {}
    return _with_seat(
        before,
        entry,
        name=entry.data["name"],
        player_id=None if entry.bot_level else entry.actor_id,
        bot_level=entry.bot_level or None,
    )


def _sat(before: Snapshot, entry: LogEntry) -> Changes:
    nonce = entry.data.get("nonce", _seat(before, entry).nonce)
    changes = _with_seat(before, entry, sat=True, nonce=nonce, stand_in=None, timeouts_in_a_row=0)
    if before.turn == entry.seat:
        changes["turn_began"] = entry.at
    return changes


def _stand_in(before: Snapshot, entry: LogEntry) -> Changes:
    return _with_seat(before, entry, stand_in=entry.bot_level)


def nonces(snapshot: Snapshot) -> list[str]:
    return [seat.nonce for seat in snapshot.seats]


def _started(before: Snapshot, entry: LogEntry) -> Changes:
    setup = before.setup
    minutes = setup.rules.ending.max_minutes
    state = engine.new_game(setup.rules, setup.seed, nonces(before), setup.first_dealer)
    return {
        "state": state,
        "status": Game.Status.PLAYING,
        "turn_seq": entry.seq,
        "turn_began": entry.at,
        "time_limit": entry.at + timedelta(minutes=minutes) if minutes else None,
        "downtime_counted_to": entry.at,
    }


def _move(before: Snapshot, entry: LogEntry) -> Changes:
    assert before.state is not None
    state = engine.apply(before.state, engine.parse_action(entry.data))
    return {
        "state": state,
        "status": Game.Status.FINISHED if state.over else before.status,
        "turn_seq": entry.seq,
        "turn_began": entry.at,
        **_charge_the_clock(before, entry),
    }


def _charge_the_clock(before: Snapshot, entry: LogEntry) -> Changes:
    seat, allowed = _seat(before, entry), before.setup.turn_seconds
    if allowed is None or seat.bot:
        return {}
    if entry.bot_level:
        return _with_seat(before, entry, bank=0, timeouts_in_a_row=seat.timeouts_in_a_row + 1)
    over = max(0.0, (entry.at - before.turn_began).total_seconds() - allowed)
    return _with_seat(before, entry, bank=max(0.0, seat.bank - over), timeouts_in_a_row=0)


def _downtime(before: Snapshot, entry: LogEntry) -> Changes:
    limit = before.time_limit
    return {
        "turn_began": before.turn_began + timedelta(seconds=entry.data["turn_seconds"]),
        "time_limit": limit and limit + timedelta(seconds=entry.data["game_seconds"]),
        "downtime_counted_to": entry.at,
    }


def _time_up(before: Snapshot, entry: LogEntry) -> Changes:
    assert before.state is not None
    return {"state": engine.time_up(before.state), "time_limit": None}


def _abandoned(before: Snapshot, entry: LogEntry) -> Changes:
    return {"status": Game.Status.ABANDONED, "abandoned_because": entry.data["reason"]}


_CHANGES: dict[str, Callable[[Snapshot, LogEntry], Changes]] = {
    LogEntry.Kind.CREATED: lambda before, entry: {},
    LogEntry.Kind.SEAT_TAKEN: _seat_taken,
    LogEntry.Kind.SAT: _sat,
    LogEntry.Kind.STAND_IN: _stand_in,
    LogEntry.Kind.STARTED: _started,
    LogEntry.Kind.MOVE: _move,
    LogEntry.Kind.DOWNTIME: _downtime,
    LogEntry.Kind.TIME_UP: _time_up,
    LogEntry.Kind.ABANDONED: _abandoned,
}
