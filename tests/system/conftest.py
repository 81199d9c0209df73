import sys
from pathlib import Path

import pytest
import yaml

from tests.servers import ROOT, Site, new_database


@pytest.fixture
def embedded(tmp_path):
    with Site(tmp_path) as site:
        yield site


@pytest.fixture
def scaled(tmp_path, postgres_url, redis_url):
    """A new database, with the workers and beat started by the compose file's own commands."""
    urls = {
        "DATABASE_URL": new_database(postgres_url),
        "REDIS_URL": f"{redis_url.rpartition('/')[0]}/7",
    }
    with Site(tmp_path, **urls) as site:
        site.start()
        for service in yaml.safe_load((ROOT / "docker-compose.yml").read_text())[
            "services"
        ].values():
            program, *arguments = service.get("command", [""])
            if program == "celery":
                site.start_beside(Path(sys.executable).parent / program, *arguments)
        yield site
