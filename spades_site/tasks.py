"""The sweep: queue whatever the database says is owed, so that a lost task costs only seconds."""

import logging
from collections.abc import Callable, Iterable

from celery import Signature, shared_task
from django.core.cache import cache

from gameplay.games.owed import owed as owed_by_games
from tournaments.circuit.tasks import owed as owed_by_circuit
from tournaments.community.tasks import owed as owed_by_community
from tournaments.hall.tasks import owed as owed_by_hall
from tournaments.matches.tasks import owed as owed_by_matches
from tournaments.matches.tasks import owed_notices, owed_starts
from tournaments.notices.tasks import owed as owed_by_notices
from tournaments.ratings.tasks import owed as owed_by_ratings
from tournaments.standings.tasks import owed as owed_by_standings
from tournaments.webhooks.tasks import owed as owed_by_webhooks

logger = logging.getLogger(__name__)

LEDGERS: tuple[Callable[[], Iterable[Signature]], ...] = (
    owed_by_games,
    owed_starts,
    owed_by_matches,
    owed_by_hall,
    owed_by_standings,
    owed_by_ratings,
    owed_by_circuit,
    owed_by_community,
    owed_notices,
    owed_by_notices,
    owed_by_webhooks,
)
LEASE_SECONDS = 5


@shared_task(name="site.sweep")
def sweep() -> None:
    for owed in LEDGERS:
        try:
            for work in owed():
                # The lease keeps a backlog from being queued again each second.
                key = ":".join(["lease", str(work.task), *map(str, work.args or ())])
                key += "".join(f":{value}" for value in (work.kwargs or {}).values())
                if cache.add(key, True, LEASE_SECONDS):
                    work.apply_async()
        except Exception:
            logger.exception("The sweep could not queue the work of %s", owed.__module__)
