"""Tokens of one's own, and reads from other sites."""

import re

import pytest
from django.test import Client

from tests.api.clients import Caller
from tests.events import Event, make_player
from tournaments.players import tokens

pytestmark = pytest.mark.django_db


def holding(key):
    caller = Caller()
    caller.client.credentials(HTTP_AUTHORIZATION=f"Token {key}")
    return caller


def test_a_token_is_made_listed_and_revoked_by_its_owner_alone(monkeypatch):
    ada, ben = Caller(make_player("ada")), Caller(make_player())
    made = ada.ok("post", "me/tokens/", {"name": " Score\nboard "})
    assert (made["name"], made["can_write"]) == ("Score board", False)
    reader = holding(made["key"])
    assert reader.get("me/")["username"] == "ada"
    stronger = {"name": "More", "can_write": True}
    assert reader.refused(403, "post", "me/tokens/", stronger)["code"] == "read_only_token"
    listed = reader.all("me/tokens/")
    assert [each["name"] for each in listed] == ["Score board", "test"]
    assert made["key"][:8] not in str(listed)

    assert "name" in ada.refused(400, "post", "me/tokens/", {"name": ""})["fields"]
    monkeypatch.setattr(tokens, "MOST_TOKENS", 2)
    assert "Revoke one first" in ada.refused(409, "post", "me/tokens/", stronger)["detail"]

    ben.refused(404, "delete", f"me/tokens/{made['id']}/")
    ada.refused(404, "delete", f"me/tokens/{made['id'][:4]}/")
    ada.ok("delete", f"me/tokens/{made['id']}/")
    reader.refused(401, "get", "me/")


def test_the_account_page_shows_a_key_once_and_revokes_it(client):
    client.force_login(make_player())
    assert "/account/tokens/" in client.get("/account/").text
    page = client.post("/account/tokens/", {"name": "<b>Bot</b>", "can_write": "write"})
    key = re.search(r'id="key"[^>]* value="(\w+)"', page.text)[1]
    assert "no-store" in page["Cache-Control"]
    assert holding(key).all("me/tokens/")[0]["can_write"] is True

    later = client.get("/account/tokens/").text
    assert key not in later
    assert "&lt;b&gt;Bot" in later
    revoke = {"revoke": re.search(r'name="revoke" value="(\w+)"', later)[1]}
    assert "no longer works" in client.post("/account/tokens/", revoke, follow=True).text
    assert "no such token" in client.post("/account/tokens/", revoke, follow=True).text
    holding(key).refused(401, "get", "me/")


def test_a_private_link_cannot_be_turned_into_a_token(client):
    client.force_login(Event("swiss", 1, start=False).entry("A").players[0])
    page = client.post("/account/tokens/", {"name": "Mine", "can_write": "write"})
    assert "Choose a username and a password first." in page.text
    assert 'id="key"' not in page.text
    offered = client.get("/account/tokens/").text
    assert ("Set a password" in offered, "Make a token" in offered) == (True, False)


def test_other_sites_may_read_but_not_write_and_never_by_cookie():
    other_site = Client(headers={"Origin": "https://club.example"})
    for path in ("tournaments/", "tournaments/none/"):
        answer = other_site.get(f"/api/v1/{path}")
        assert answer["Access-Control-Allow-Origin"] == "*"
        assert answer["Access-Control-Expose-Headers"] == "ETag"
        assert "Access-Control-Allow-Credentials" not in answer

    def preflight(method):
        return other_site.options("/api/v1/me/", headers={"Access-Control-Request-Method": method})

    assert "If-None-Match" in preflight("GET")["Access-Control-Allow-Headers"]
    closed = [preflight("POST"), other_site.post("/api/v1/tournaments/"), other_site.get("/")]
    other_site.force_login(make_player())
    closed.append(other_site.get("/api/v1/me/"))
    assert not any("Access-Control-Allow-Origin" in answer for answer in closed)


def test_a_stranger_asks_for_a_password_link_and_learns_nothing(db, client):
    ada = make_player("ada")
    ada.email = "ada@example.org"
    ada.save()
    for address in ("nobody@example.org", "Ada@example.org"):
        assert Caller().send("post", "password-reset/", {"address": address}).status_code == 204
    assert client.get(ada.mail.get().path).status_code == 200
    Caller().refused(400, "post", "password-reset/", {"address": "ada"})
