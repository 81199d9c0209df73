"""Limits on games outside any event, and on the guests who play them."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from gameplay.games.models import Game
from tests.api.clients import Caller
from tests.events import make_player
from tests.registering import OpenEvent
from tournaments.community import limits, own_games
from tournaments.players.models import Player, Sanction

pytestmark = pytest.mark.django_db


def a_game_of(*players):
    seats = [{"username": player.username} for player in players]
    return {"seats": seats + [{"bot": "easy"}] * (4 - len(seats))}


def test_a_player_starts_only_so_many_games_an_hour_by_any_way(client, monkeypatch, time_machine):
    monkeypatch.setattr(own_games, "GAMES_AN_HOUR", 2)
    ada, ben = make_player(), make_player()
    client.force_login(ada)
    assert client.post(reverse("play")).status_code == 302
    assert Caller(ada).send("post", "games/", a_game_of(ada)).status_code == 201

    assert Caller(ada).refused(429, "post", "games/", a_game_of(ada))["code"] == "throttled"
    page = client.post(reverse("play"))
    assert (page.status_code, "2 games this hour" in page.text) == (429, True)
    assert Game.objects.count() == 2
    assert Caller(ben).send("post", "games/", a_game_of(ben)).status_code == 201
    time_machine.move_to(timezone.now() + timedelta(minutes=61))
    assert client.post(reverse("play")).status_code == 302


def test_one_address_makes_only_so_many_guests_by_any_way(monkeypatch, settings):
    monkeypatch.setattr(limits, "GUESTS_AN_HOUR", 1)
    event = OpenEvent(venue="in_person")
    Client().post(reverse("play"), {"kind": "friendly"})
    people = Player.objects.count()
    form = {"name": "Ada", "accept_rules": "on", "partner": "anyone"}
    for address in (
        reverse("play"),
        reverse("table-join", args=[Game.objects.get().pk]),
        reverse("registration", args=[event.tournament.slug]),
    ):
        assert "Too many guests" in Client().post(address, form, follow=True).text
    assert Player.objects.count() == people

    assert Client(REMOTE_ADDR="192.0.2.7").post(reverse("play")).status_code == 302
    settings.RATE_LIMITS = False
    assert Client().post(reverse("play")).status_code == 302


def test_a_player_banned_from_the_site_starts_no_game_and_takes_no_seat_kept_for_them(client):
    banned, friend = make_player(), make_player()
    Sanction.objects.create(player=banned, kind="ban", reason="Abuse")
    client.force_login(banned)
    assert "You are banned" in client.post(reverse("play")).text
    assert Caller(banned).refused(403, "post", "games/", a_game_of(banned))["code"] == "banned"
    game = Caller(friend).send("post", "games/", a_game_of(friend, banned)).json()
    assert Caller(banned).refused(403, "post", f"games/{game['id']}/sit/")["code"] == "banned"
