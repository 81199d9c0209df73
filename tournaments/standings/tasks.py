from typing import Any

from celery import Signature, shared_task

from tournaments.events.models import Tournament
from tournaments.standings import counting

# Long enough for a writer that was waiting, even on SQLite, to have taken the tournament's lock.
LULL_SECONDS = 0.12


@shared_task(name="standings.recount")
def recount(tournament_id: int, revision: int | None = None) -> None:
    counting.recount_unless_overtaken(tournament_id, revision)


def owed() -> list[Signature]:
    return [recount.si(pk) for pk in counting.stale_tournaments().values_list("pk", flat=True)]


def queue_after_change(tournament_id: int, **signal: Any) -> None:
    for changed in Tournament.objects.filter(pk=tournament_id).values_list(
        "pk", "history_revision"
    ):
        recount.apply_async(changed, countdown=LULL_SECONDS)
