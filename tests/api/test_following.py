"""Standings that are polled, followed on a socket, or framed in another site."""

import json
from html import unescape

import httpx
import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from spades_site.live import boards, standings_socket
from tests.api.clients import ApiEvent
from tests.events import Event
from tournaments.events.models import Tournament
from tournaments.players.tokens import issue_token, revoke_token


def test_polls_share_one_reading_until_the_event_changes(host, transactional_db, monkeypatch):
    readings, read = [], boards.board_for
    monkeypatch.setattr(boards, "KEPT_SECONDS", 3600)
    monkeypatch.setattr(boards, "board_for", lambda *asked: readings.append(1) or read(*asked))
    event = ApiEvent("round_robin", "ABC", slug="polled")
    path = f"{event.path}standings/"
    with httpx.Client(base_url=f"http://{host}/api/v1/", trust_env=False) as stranger:
        first, own = stranger.get(path), event.send("get", path)
        assert first.content == own.content
        for name in ("ETag", "Content-Type", "Cache-Control", "Access-Control-Allow-Origin"):
            assert first.headers[name] == own[name]
        seen = {"If-None-Match": f"W/{own['ETag']}"}
        assert [stranger.get(path, headers=seen).status_code for _ in range(3)] == [304] * 3
        assert len(readings) == 1
        with CaptureQueriesContext(connection) as queries:
            assert Client().get(f"/api/v1/{path}", headers=seen).status_code == 304
        assert len(queries) == 2
        assert '"rows"' not in str(queries.captured_queries)

        event.play_out()
        assert stranger.get(path, headers=seen).json()["champion"]["name"] == "A"
        statuses = [stranger.get(f"{path}?stage={n}").status_code for n in (1, 2, "x")]
        assert statuses == [200, 404, 400]
        assert stranger.get(path, headers={"Authorization": "Token no"}).status_code == 401

        event.ok("patch", event.path, {"visibility": "private"})
        assert stranger.get(path).status_code == 404


def test_a_socket_follows_the_standings_while_it_may_see_them(host, transactional_db, monkeypatch):
    monkeypatch.setattr(standings_socket, "BEAT_SECONDS", 0.2)
    event = ApiEvent("round_robin", "AB", slug="followed")
    token, key = issue_token(name="Board", can_write=False, by=event.organizer)
    browser = Client()
    browser.force_login(event.organizer)
    cookie = f"sessionid={browser.cookies['sessionid'].value}"

    def listen(query="", **headers):
        address = f"ws://{host}/ws/{event.path}standings/{query}"
        return connect(address, additional_headers=headers, proxy=None)

    def heard(socket):
        return json.loads(socket.recv(30))

    def last_words(socket):
        words = []
        try:
            while True:
                words.append(heard(socket))
        except ConnectionClosed as closed:
            return words, closed.rcvd.code

    other_site = {"Origin": "https://club.example", "Cookie": cookie}
    with listen(**other_site) as stranger, listen(Authorization=f"Token {key}") as organizer:
        assert heard(stranger) == heard(organizer) == event.standings()
        event.beat("B", "A")
        while (latest := heard(stranger))["version"] < event.standings()["version"]:
            pass
        assert latest["champion"]["name"] == "B"

        event.ok("patch", event.path, {"visibility": "private"})
        event.beat("A", "B")
        assert last_words(stranger) == ([], 1008)
        while (heard(organizer)["champion"] or {}).get("name") != "A":
            pass
        revoke_token(token_id=token.public_id, by=event.organizer)
        assert last_words(organizer)[1] == 1008

    with listen("?stage=1", Origin=f"http://{host}", Cookie=cookie) as own_page:
        assert heard(own_page)["rows"][0]["entry"]["name"] == "A"
    refused = [("", {}), ("", other_site), ("", {"Authorization": f"Token {key}"})]
    for query, headers in [*refused, ("?stage=2", {"Cookie": cookie}), ("?x", {"Cookie": cookie})]:
        with pytest.raises(InvalidStatus):
            listen(query, **headers)


def test_only_what_a_stranger_may_see_can_be_framed_by_another_site(db, client):
    event = Event("single_elimination", ["<i>A</i>", "B"], name='The "Open"', slug="framed")
    organizer = Client()
    organizer.force_login(event.organizer)
    desk = organizer.get(f"/admin/tournaments/{event.tournament.pk}/embed/").text
    snippet = '/t/framed/embed/draw/" title="The &quot;Open&quot;: Bracket or draw"'
    assert snippet in unescape(desk)

    for part, mark in (("standings", "ranked-name"), ("draw", "bracket-match")):
        page = client.get(f"/t/framed/embed/{part}/")
        assert mark in page.text
        assert "&lt;i&gt;A" in page.text
        assert "site-header" not in page.text
        assert "X-Frame-Options" not in page
        assert "frame-ancestors" not in page["Content-Security-Policy"]
        assert "default-src 'self'" in page["Content-Security-Policy"]
        assert client.get(f"/t/framed/{part}/")["X-Frame-Options"] == "DENY"

    Tournament.objects.update(visibility="private")
    gone = client.get("/t/framed/embed/draw/")
    assert (gone.status_code, "not open to the public" in gone.text) == (404, True)
    preview = organizer.get("/t/framed/embed/draw/")
    assert "frame-ancestors 'self'" in preview["Content-Security-Policy"]
