"""When the site was not running, as measured by a heartbeat that the sweep keeps up."""

from datetime import datetime, timedelta

from django.db import transaction

from .models import Heartbeat, Outage

BEAT = timedelta(seconds=2)
LONGEST_SILENCE = timedelta(seconds=5)

Span = tuple[datetime, datetime]


def beat(now: datetime) -> None:
    last = Heartbeat.objects.get_or_create(pk=1, defaults={"at": now})[0].at
    if abs(now - last) < BEAT:
        return
    with transaction.atomic():
        # Of two sweeps that see the same gap, only one moves the row and records it.
        if Heartbeat.objects.filter(at=last).update(at=now) and now - last > LONGEST_SILENCE:
            Outage.objects.create(start=last, end=now)


def outages(since: datetime, now: datetime) -> list[Span]:
    """They include a silence that no sweep has ended yet, as just after a restart."""
    last = Heartbeat.objects.values_list("at", flat=True).first()
    spans = dict(Outage.objects.filter(end__gt=since).values_list("start", "end"))
    if last is not None and now - last > LONGEST_SILENCE:
        spans.setdefault(last, now)
    return list(spans.items())


def seconds_after(moment: datetime, spans: list[Span]) -> float:
    return sum(max(0.0, (end - max(start, moment)).total_seconds()) for start, end in spans)
