"""Whom a game waits for, and until when."""

from datetime import datetime, timedelta

from .models import Game, LogEntry
from .snapshot import Snapshot

# A bot's turn is queued as it arises. The sweep steps in only if that task seems to be lost.
BOT_GRACE = timedelta(seconds=2)
IDLE_LIMIT = timedelta(days=7)


def awaits(snapshot: Snapshot) -> str:
    turn = snapshot.turn
    if snapshot.is_over or snapshot.pause:
        return LogEntry.Awaits.NOBODY
    if turn is None or not snapshot.seats[turn].bot:
        return LogEntry.Awaits.PERSON
    if all(seat.bot for seat in snapshot.seats):
        return LogEntry.Awaits.ONLY_BOTS
    return LogEntry.Awaits.BOT


def bank_starts(snapshot: Snapshot) -> datetime | None:
    """When the person on turn starts to draw on their bank."""
    turn, allowed = snapshot.turn, snapshot.setup.turn_seconds
    if turn is None or allowed is None or snapshot.seats[turn].bot:
        return None
    return snapshot.turn_began + timedelta(seconds=allowed)


def deadline(snapshot: Snapshot) -> datetime | None:
    """When a bot moves for the person on turn."""
    starts, turn = bank_starts(snapshot), snapshot.turn
    if starts is None or turn is None:
        return None
    return starts + timedelta(seconds=snapshot.seats[turn].bank)


def given_up_at(snapshot: Snapshot) -> datetime | None:
    """When an untouched game is abandoned. A match is its tournament's to end."""
    if snapshot.setup.kind == Game.Kind.MATCH or deadline(snapshot):
        return None
    return snapshot.at + IDLE_LIMIT


def due(snapshot: Snapshot) -> datetime | None:
    """When the server must next act, if nobody else does."""
    if awaits(snapshot) == LogEntry.Awaits.NOBODY:
        return None
    if awaits(snapshot) != LogEntry.Awaits.PERSON:
        return snapshot.at + BOT_GRACE
    moments = (deadline(snapshot), snapshot.time_limit, given_up_at(snapshot))
    return min(filter(None, moments), default=None)
