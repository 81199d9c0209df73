"""No signal queues these. Left to the sweep, a second's results cost their club one update."""

from celery import Signature, shared_task

from tournaments.ratings import updating

# Less than the sweep's lease, so that a long replay does not pile up workers behind its lock.
SECONDS_A_TASK = 3


@shared_task(name="ratings.update")
def update(club_id: int, news: int = 0) -> None:
    """`news` differs after each change, so that a new result need not wait out the last lease."""
    updating.update_club(club_id, SECONDS_A_TASK)


def owed() -> list[Signature]:
    return [update.si(club_id, news) for club_id, news in updating.clubs_behind()]
