from functools import cache
from typing import Any

from celery import Signature, shared_task
from django.db.models import QuerySet, Value

from tournaments.circuit.ladders import counting, deadlines
from tournaments.circuit.schedules import opening


@shared_task(name="circuit.open_events")
def open_events(schedule_id: int) -> None:
    opening.open_due(schedule_id)


@shared_task(name="circuit.tend_ladder")
def tend_ladder(ladder_id: int) -> None:
    deadlines.tend(ladder_id)


def owed() -> list[Signature]:
    due = {*_due().all(), *(("ladder", pk) for pk in counting.ladders_with_news())}
    return [
        open_events.si(pk) if kind == "schedule" else tend_ladder.si(pk) for kind, pk in sorted(due)
    ]


@cache
def _due() -> QuerySet[Any, tuple[str, int]]:
    """Built once, since that takes longer than to run it, and it runs each second."""
    ladder = Value("ladder")
    schedules = opening.due_schedules().values_list(Value("schedule"), "pk")
    return schedules.union(
        counting.sinking().values_list(ladder, "pk"),
        deadlines.overdue().order_by().values_list(ladder, "ladder"),
    )
