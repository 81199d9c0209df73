from datetime import UTC, datetime

import pytest
import time_machine
from celery import Signature

from tests.gameplay.games.clocks import Time
from tests.gameplay.games.tables import make_people


@pytest.fixture
def people(transactional_db):
    """Real commits, because tasks, signals and the cache all wait for them."""
    return make_people()


@pytest.fixture
def queued(monkeypatch):
    """Holds tasks back instead of running them, as a broker does."""
    held = []
    monkeypatch.setattr(Signature, "apply_async", lambda task: held.append(task))
    return held


@pytest.fixture
def time(people):
    with time_machine.travel(datetime(2027, 1, 9, 20, tzinfo=UTC), tick=False) as traveller:
        yield Time(traveller)
