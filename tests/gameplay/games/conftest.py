import pytest
from celery import Signature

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
