"""Entries that the passing of time adds to the log."""

from datetime import datetime

from .. import clock, downtime
from ..draft import Draft
from ..models import LogEntry
from ..snapshot import Snapshot


def keep_time(draft: Draft) -> None:
    """Goes before a move. Downtime is looked up only when a clock is about to cost something."""
    moments = (clock.bank_starts(draft.snapshot), draft.snapshot.time_limit)
    if any(moment and moment <= draft.now for moment in moments):
        credit_downtime(draft)
        call_time(draft)


def credit_downtime(draft: Draft) -> None:
    """An outage during a pause needs no credit, as the whole pause is given back."""
    snapshot = draft.snapshot
    if not snapshot.pause and (spans := downtime.outages(snapshot.downtime_counted_to, draft.now)):
        draft.add(LogEntry.Kind.DOWNTIME, data=time_lost(snapshot, spans))


def time_lost(snapshot: Snapshot, spans: list[downtime.Span]) -> dict[str, object]:
    """How much of these spans each of the game's clocks has counted."""
    since = snapshot.downtime_counted_to

    def after(moment: datetime | None) -> float:
        return downtime.seconds_after(max(since, moment), spans) if moment else 0

    return {
        "turn_seconds": after(snapshot.turn_began),
        "game_seconds": after(since),
        "absent_seconds": [after(seat.absent_since) for seat in snapshot.seats],
    }


def call_time(draft: Draft) -> None:
    limit = draft.snapshot.time_limit
    if limit and limit <= draft.now:
        draft.add(LogEntry.Kind.TIME_UP)
