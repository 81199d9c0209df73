import pytest
import time_machine
from django.contrib.auth.hashers import make_password
from django.db import OperationalError
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from spades_site import rate_limits
from tests.events import make_player
from tournaments.players.links import link_for
from tournaments.players.models import Player
from tournaments.players.tokens import create_token

pytestmark = pytest.mark.django_db

VENUE, ELSEWHERE = "192.0.2.1", "192.0.2.2"
PASSWORD = "a good secret"


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(timezone.now(), tick=False) as stopped:
        yield stopped


@pytest.fixture(autouse=True)
def _no_limit_on_writes():
    """Takes the place of the suite's fixture, so that here the limits hold."""


def phone(address=VENUE, **headers):
    return Client(REMOTE_ADDR=address, headers=headers)


def sign_in(client, name, password=PASSWORD):
    return client.post(reverse("account_login"), {"login": name, "password": password})


def test_two_hundred_phones_at_one_address_all_get_in_within_a_minute():
    password = make_password(PASSWORD)
    walk_in = link_for(Player.objects.create(name="Walk-in"))
    players = Player.objects.bulk_create(
        Player(username=f"p{number}", name="P", password=password) for number in range(200)
    )
    for player in players:
        client = phone()
        assert client.get("/api/v1/table-cards/MISTYPED/").status_code == 404
        assert client.get(reverse("link", args=[walk_in.token])).status_code == 200
        assert sign_in(client, player.username).status_code == 302


def test_a_write_that_cannot_be_counted_for_want_of_the_database_says_so(monkeypatch):
    def away(*args, **kwargs):
        raise OperationalError("the connection is closed")

    client = phone()
    client.force_login(make_player())
    with monkeypatch.context() as patch:
        patch.setattr("django.db.backends.utils.CursorWrapper.execute", away)
        assert client.post(reverse("play")).status_code == 503


def test_guessing_one_password_stops_nobody_else_at_the_venue():
    ada, bob = make_player(), make_player()
    for _ in range(5):
        sign_in(phone(), ada.username, "a guess")
    assert "Too many" in sign_in(phone(), ada.username).text
    assert sign_in(phone(), bob.username).status_code == 302


def test_guessing_links_closes_every_link_to_that_address_for_the_minute(monkeypatch, clock):
    guesses = ["/link/x/", "/setup/x/", "/staff/x/", "/s/?code=x", "/s/x/", "/calendar/x.ics"]
    guesses += ["/unsubscribe/x/", "/account/forgot/x/", "/api/v1/table-cards/x/"]
    monkeypatch.setattr(rate_limits, "WRONG_LINKS_BY_ADDRESS", len(guesses))
    right = reverse("link", args=[link_for(Player.objects.create(name="Ada")).token])
    assert [phone().get(each).status_code for each in guesses] == [404] * len(guesses)
    refused = phone().get(right)
    assert (refused.status_code, "Too many tries" in refused.text) == (429, True)
    assert phone().get("/s/").status_code == phone(ELSEWHERE).get(right).status_code == 200
    clock.shift(int(refused["Retry-After"]))
    assert phone().get(right).status_code == 200


def test_each_caller_has_their_own_writes_and_an_address_bounds_the_nameless(
    monkeypatch, settings, caplog
):
    for name, most in {"ACCOUNT": 2, "PHONE": 1, "ADDRESS": 5}.items():
        monkeypatch.setattr(rate_limits, f"WRITES_BY_{name}", most)
    key = create_token(player=make_player(), name="script", can_write=True)
    script, signed_in = phone(authorization=f"Token {key}"), phone()
    signed_in.force_login(make_player())

    def refused(client, times=1):
        return [client.post("/api/v1/tournaments/").status_code == 429 for _ in range(times)]

    assert refused(script, 4) == [False, False, True, True]
    assert script.post("/api/v1/games/").json()["code"] == "throttled"
    assert script.get("/api/v1/tournaments/").status_code == 200
    assert refused(phone(x_phone_key="a"), 2) == [False, True]
    assert [refused(phone(x_phone_key=mark))[0] for mark in "bcd"] == [False, False, True]
    assert refused(signed_in, 3) == [False, False, True]
    assert refused(phone(ELSEWHERE)) == [False]
    assert (caplog.text.count("Too many writes"), key in caplog.text) == (4, False)

    settings.RATE_LIMITS = False
    assert refused(script) == [False]
