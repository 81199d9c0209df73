import os

import pytest
from django.core.cache import cache

from tests.needs import missing
from tests.servers import Site


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture(autouse=True)
def _no_limit_on_writes(monkeypatch):
    """Whether a test of many requests reached it would depend on the machine's speed."""
    monkeypatch.setattr("spades_site.rate_limits._writes_too_often", lambda request: False)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One real embedded server, shared by the tests that leave each other's data alone."""
    with Site(tmp_path_factory.mktemp("site")) as running:
        yield running.start()
    assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="session")
def redis_url():
    return os.environ.get("SPADEWORK_TEST_REDIS") or missing("Redis; use scripts/with-services")


@pytest.fixture(scope="session")
def postgres_url():
    """The server that the in-process tests' database is on too."""
    url = os.environ.get("SPADEWORK_TEST_POSTGRES")
    return url or missing("PostgreSQL; use scripts/with-services")
