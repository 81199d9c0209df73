from typing import Any

from celery import Signature, shared_task

from tournaments.standings import counting


@shared_task(name="standings.recount")
def recount(tournament_id: int) -> None:
    if counting.stale_tournaments().filter(pk=tournament_id).exists():
        counting.recount(tournament_id)


def owed() -> list[Signature]:
    return [recount.si(pk) for pk in counting.stale_tournaments().values_list("pk", flat=True)]


def queue_after_change(tournament_id: int, **signal: Any) -> None:
    recount.delay(tournament_id)
