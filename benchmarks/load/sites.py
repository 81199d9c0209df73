"""A furnished site of either size, and what its processes use. Needs Linux's /proc."""

import json
import os
import re
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import psycopg
import redis
import yaml

from tests.servers import ROOT, Site, free_port, new_database, wait_for


@contextmanager
def furnished(*, scaled: bool, tables: int = 0, entries: int = 0) -> Iterator[tuple[Site, Any]]:
    """It is migrated, but not started."""
    urls = _new_database() if scaled else {}
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(folder, PYTHONPATH=str(ROOT), **urls) as site,
    ):
        command = [sys.executable, "-m", "benchmarks.load.fixtures", str(tables), str(entries)]
        yield site, json.loads(subprocess.check_output(command, env=site.environment))


def start(site: Site) -> None:
    """The scaled size also gets the compose file's workers and beat."""
    site.start()
    if "REDIS_URL" not in site.environment:
        return
    for service in yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"].values():
        program, *arguments = service.get("command", [""])
        if program == "celery":
            site.start_beside(Path(sys.executable).parent / program, *arguments)

    def is_idle() -> bool:
        before = sum(cpu_seconds(each.pid) for each in site.others)
        time.sleep(1)
        return sum(cpu_seconds(each.pid) for each in site.others) - before < 0.15

    wait_for(is_idle, seconds=120, what="the workers to start")


def start_baselines(site: Site) -> int:
    port = free_port()
    site.start_beside(sys.executable, "-m", "benchmarks.load.baselines", str(port))

    def listens() -> bool:
        assert site.others[-1].poll() is None, site.log
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    wait_for(listens, what="the baselines to start")
    return port


def last_standings_id(site: Site) -> int:
    """Each count stores its rankings as new rows, so this tells how many there have been."""
    url, file = site.environment.get("DATABASE_URL"), site.folder / "data" / "spadework.sqlite3"
    database: Any = psycopg.connect(url) if url else sqlite3.connect(file)
    with closing(database):
        return int(database.execute("SELECT max(id) FROM standings_standings").fetchone()[0])


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid: int) -> float:
    return int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 976.6


def _new_database() -> dict[str, str]:
    if "SPADEWORK_TEST_POSTGRES" not in os.environ:
        sys.exit("Run the scaled size under scripts/with-services.")
    with redis.Redis.from_url(os.environ["SPADEWORK_TEST_REDIS"]) as left_over:
        left_over.flushdb()
    return {
        "DATABASE_URL": new_database(os.environ["SPADEWORK_TEST_POSTGRES"]),
        "REDIS_URL": os.environ["SPADEWORK_TEST_REDIS"],
    }
