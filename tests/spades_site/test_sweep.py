from datetime import timedelta

import pytest
from celery.canvas import Signature
from django.core.cache import cache

from spades_site.tasks import sweep
from tests.events import Event
from tournaments.matches.progress import start_tournament
from tournaments.standings.selectors import standings_of

pytestmark = pytest.mark.django_db


def test_the_sweep_queues_owed_work_once_while_its_lease_lasts(monkeypatch):
    queued = []
    monkeypatch.setattr(
        Signature, "apply_async", lambda work: queued.append((work.task, work.args))
    )
    event = Event("swiss", start=False)
    recount = ("standings.recount", (event.tournament.pk,))
    sweep()
    sweep()
    assert queued.count(recount) == 1
    cache.clear()
    sweep()
    assert queued.count(recount) == 2


def test_the_sweep_alone_carries_a_tournament_to_its_end(monkeypatch):
    monkeypatch.setattr("gameplay.games.clock.BOT_GRACE", timedelta())
    rules = {"ending": {"max_hands": 1}}
    event = Event("single_elimination", bots=True, start=False, venue="online", rules=rules)
    start_tournament(tournament=event.tournament, by=event.organizer)
    for _ in range(30):
        cache.clear()
        sweep()
    assert standings_of(event.tournament).champion is not None
