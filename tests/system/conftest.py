import sys
import uuid
from pathlib import Path

import psycopg
import pytest
import yaml

from tests.servers import ROOT, Site


@pytest.fixture
def embedded(tmp_path):
    with Site(tmp_path) as site:
        yield site


@pytest.fixture
def scaled(tmp_path, postgres_url, redis_url):
    """A new database, with the workers and beat started by the compose file's own commands."""
    name = f"site_{uuid.uuid4().hex}"
    with psycopg.connect(postgres_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    urls = {
        "DATABASE_URL": f"{postgres_url.rpartition('/')[0]}/{name}",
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
