"""Entries that the passing of time adds to the log."""

from .. import clock, downtime
from ..draft import Draft
from ..models import LogEntry


def keep_time(draft: Draft) -> None:
    """Goes before a move. Downtime is looked up only when a clock is about to cost something."""
    moments = (clock.bank_starts(draft.snapshot), draft.snapshot.time_limit)
    if any(moment and moment <= draft.now for moment in moments):
        credit_downtime(draft)
        call_time(draft)


def credit_downtime(draft: Draft) -> None:
    snapshot = draft.snapshot
    since = snapshot.downtime_counted_to
    spans = downtime.outages(since, draft.now)
    if spans:
        lost = {
            "turn_seconds": downtime.seconds_after(max(since, snapshot.turn_began), spans),
            "game_seconds": downtime.seconds_after(since, spans),
        }
        draft.add(LogEntry.Kind.DOWNTIME, data=lost)


def call_time(draft: Draft) -> None:
    limit = draft.snapshot.time_limit
    if limit and limit <= draft.now:
        draft.add(LogEntry.Kind.TIME_UP)
