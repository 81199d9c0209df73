"""The work that games are waiting for, found from each open game's last entry, and reviews."""

from collections.abc import Iterable

from celery import Signature
from django.db.models import OuterRef, Q, Subquery
from django.utils import timezone

from . import downtime
from .models import Game, LogEntry, Outage, Review
from .work import review_task, task_after


def owed() -> Iterable[Signature]:
    """Calling this is also the heartbeat: a gap of some seconds between calls is downtime."""
    now = timezone.now()
    downtime.beat(now)
    last = LogEntry.objects.filter(game=OuterRef("pk")).order_by("-seq").values("pk")[:1]
    last_entries = Game.objects.filter(status__in=Game.OPEN).values(last=Subquery(last))
    # Crediting an outage at once, not at the old deadline, puts the right clock on the table.
    not_yet_credited = Q(
        at__lt=Subquery(Outage.objects.order_by("-end").values("end")[:1]),
        awaits=LogEntry.Awaits.PERSON,
        next_seat__isnull=False,
        game__turn_seconds__isnull=False,
    )
    entries = LogEntry.objects.filter(Q(due__lte=now) | not_yet_credited, pk__in=last_entries)
    reviews = Review.objects.filter(status=Review.Status.WORKING, due__lte=now)
    return [
        *(task_after(*row) for row in entries.values_list("game_id", "seq", "awaits")),
        *(review_task(*row) for row in reviews.values_list("game_id", "hands_done")),
    ]
