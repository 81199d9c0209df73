from celery import Signature, shared_task

from tournaments.circuit.ladders import counting, deadlines
from tournaments.circuit.schedules import opening


@shared_task(name="circuit.open_events")
def open_events(schedule_id: int) -> None:
    opening.open_due(schedule_id)


@shared_task(name="circuit.tend_ladder")
def tend_ladder(ladder_id: int) -> None:
    deadlines.tend(ladder_id)


def owed() -> list[Signature]:
    schedules = opening.due_schedules().values_list("pk", flat=True)
    overdue = deadlines.overdue().order_by().values_list("ladder", flat=True)
    ladders = counting.stale_ladders() | set(overdue)
    return [*map(open_events.si, schedules), *map(tend_ladder.si, ladders)]
