"""The commands, variables, sockets and Python names of every released version still work."""

from pathlib import Path

import pytest

from gameplay import bots
from spades_site.version import VERSION
from tests.releases.interface import broken, interface

HERE = Path(__file__).parent


def test_this_version_is_frozen():
    kept = {path.name for path in (HERE / VERSION).iterdir()}
    assert kept == {"answers.json.gz", "backup.jsonl.gz", "interface.txt", "openapi.json"}


def test_every_releases_interface_is_kept():
    for kept in HERE.glob("*/interface.txt"):
        assert broken(kept.read_text().splitlines(), interface()) == [], kept.parent.name


@pytest.mark.parametrize(
    ("after", "fault"),
    [
        (lambda view, budget=1, *, more=0: None, None),
        (lambda view=None, budget=1: None, None),
        (lambda view: None, "takes budget"),
        (lambda view, budget: None, "needs budget"),
        (lambda view, budget=1, *, more: None, "needs more"),
        (lambda view, more=0, budget=1: None, "takes budget as argument 2"),
    ],
)
def test_a_signature_may_change_only_so_that_old_calls_work(monkeypatch, after, fault):
    monkeypatch.setattr(bots, "hint", lambda view, budget=1: None)
    before = interface()
    monkeypatch.setattr(bots, "hint", after)
    assert broken(before, interface())[:1] == ([f"gameplay.bots.hint {fault}"] if fault else [])
