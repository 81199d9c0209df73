"""What the log and the visitor are told when something fails."""

import io
import logging

import pytest
from celery import shared_task
from django.db import connection
from django.test import Client

from spades_site import logs, middleware
from tests.events import make_player
from tournaments.players.models import Player
from tournaments.players.tokens import create_token

SECRET, HAND = "HUSH2HUSH", "QS AS KH"


@pytest.fixture
def log():
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(logs.DiscreetFormatter())
    logging.root.addHandler(handler)
    yield handler.stream.getvalue
    logging.root.removeHandler(handler)


@shared_task(name="tests.misplay")
def misplay(*args):
    try:
        raise ConnectionRefusedError(f"no answer from redis://:{SECRET}@cache/0")
    except OSError as error:
        raise ValueError(f"not in {HAND}") from error


@pytest.mark.django_db
def test_a_failure_is_logged_by_its_route_and_stack_without_the_link_or_the_cards(log, monkeypatch):
    monkeypatch.setattr("spades_site.pages.accounts.player_of_link", misplay.run)
    monkeypatch.setattr("spades_site.pages.scorecard.views.open_scorecard", misplay.run)
    monkeypatch.setattr(middleware, "SLOW_SECONDS", 0)
    client = Client(raise_request_exception=False)
    for path in (f"/link/{SECRET}/", f"/s/{SECRET}/7/?code={SECRET}", f"/mistyped/{SECRET}/"):
        client.get(path)
    for line in (
        "GET /link/<token>/ answered 500",
        "GET /s/<code>/7/ took",
        "GET (no route) took",
        "in misplay",
        "ValueError: (message withheld)",
        "ConnectionRefusedError: no answer from redis://***@cache/0",
    ):
        assert line in log()
    assert (SECRET in log(), HAND in log()) == (False, False)


def test_a_failed_task_is_logged_without_the_cards(log):
    misplay.apply(throw=False)
    for words in ("tests.misplay", "in misplay", "ValueError: (message withheld)"):
        assert words in log()
    assert (SECRET in log(), HAND in log()) == (False, False)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite can be given a size")
@pytest.mark.django_db(transaction=True)
def test_a_full_disk_is_a_clear_error_and_does_no_damage(log):
    def sql(statement):
        with connection.cursor() as cursor:
            return cursor.execute(statement).fetchone()

    key = create_token(player=(ada := make_player()), name="script", can_write=True)
    api = Client(headers={"Authorization": f"Token {key}"})
    game = {"seats": [{"username": ada.username}, *[{"bot": "easy"}] * 3]}
    sql("VACUUM")
    sql("PRAGMA max_page_count = 1")
    try:
        answers = [api.post("/api/v1/games/", game, "application/json") for _ in range(8)]
        made = [answer for answer in answers if answer.status_code == 201]
        assert (answers[-1].status_code, answers[-1].json()["code"]) == (507, "disk_full")
        pages = (Client().post("/play/") for _ in range(2))
        assert all((p.status_code, "disk is full" in p.text) == (507, True) for p in pages)
        assert api.get("/api/v1/tournaments/").status_code == 200
    finally:
        sql("PRAGMA max_page_count = 1000000")
    assert "The disk is full, so POST /api/v1/games/ was refused" in log()
    assert sql("PRAGMA integrity_check") == ("ok",)
    assert sql("SELECT count(*) FROM games_game") == (len(made),)
    assert Player.objects.count() == 1
    assert api.post("/api/v1/games/", game, "application/json").status_code == 201
