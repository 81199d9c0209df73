from typing import Any

from celery import Signature, shared_task

from tournaments.events.models import Tournament
from tournaments.ratings import updating

# Less than the sweep's lease, so that a long replay never holds more than one worker.
SECONDS_A_TASK = 3


@shared_task(name="ratings.update")
def update(club_id: int) -> None:
    updating.update_club(club_id, SECONDS_A_TASK)


def owed() -> list[Signature]:
    return [update.si(club_id) for club_id in updating.clubs_behind()]


def queue_after_change(tournament_id: int, **signal: Any) -> None:
    for club_id in Tournament.objects.filter(pk=tournament_id).values_list("club", flat=True):
        update.delay(club_id)
