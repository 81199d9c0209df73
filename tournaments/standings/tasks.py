from typing import Any

from celery import Signature, shared_task
from django.conf import settings

from tournaments.events.lookout import tournaments_owing
from tournaments.events.models import Tournament
from tournaments.standings import counting

# Long enough for the next change of a burst to show. SQLite's writers do not queue for the lock,
# so there it must have been committed.
LULL_SECONDS = 0.12 if settings.DATABASE_URL else 0.3


@shared_task(name="standings.recount")
def recount(tournament_id: int, revision: int | None = None) -> None:
    counting.recount_unless_overtaken(tournament_id, revision)


def owed() -> list[Signature]:
    return [recount.si(pk) for pk in tournaments_owing("standings", counting.stale_tournaments())]


def queue_after_change(tournament_id: int, **signal: Any) -> None:
    for changed in Tournament.objects.filter(pk=tournament_id).values_list(
        "pk", "history_revision"
    ):
        recount.apply_async(changed, countdown=LULL_SECONDS)
