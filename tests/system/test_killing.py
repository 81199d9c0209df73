"""Short runs of scripts/faults, which raises if anything acknowledged is lost or doubled."""

import pytest

from scripts.faults.conducting import run
from scripts.faults.sites import embedded, find_program, scaled
from tests.needs import missing

pytestmark = pytest.mark.services

VERDICT = "All 15 games finished. 280 acknowledged moves and 28 entered results were each kept once"


def test_tournaments_outlive_a_web_process_a_worker_redis_and_postgresql(tmp_path, capsys):
    for program in ("postgres", "redis-server"):
        if not find_program(program):
            missing(program)
    with scaled(tmp_path) as site:
        run(site, seed=1, down=1)
    said = capsys.readouterr().out
    assert said.count("Killed") == 4
    assert VERDICT in said


def test_tournaments_outlive_the_embedded_server(tmp_path, capsys):
    with embedded(tmp_path) as site:
        run(site, seed=1, down=0)
    said = capsys.readouterr().out
    assert said.count("Killed the embedded server") == 3
    assert VERDICT in said
