from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.api.clients import Caller
from tests.events import make_organizer
from tests.gameplay.games.tables import new_game
from tournaments.community.models import Sighting
from tournaments.community.sharing import sharing_in
from tournaments.community.tasks import owed


def visit(game, player, address, browser=None):
    browser = browser or Client()
    browser.force_login(player)
    assert browser.get(f"/games/{game.pk}/", REMOTE_ADDR=address).status_code == 200
    return browser


def found(game):
    return [str(sharing) for sharing in sharing_in(game.match_game.match)]


def test_two_seats_on_one_device_are_shown_to_the_clubs_staff_alone(hangout, client):
    game, players = hangout.online_match()
    browser = visit(game, players[0], "192.0.2.1")
    visit(game, players[1], "192.0.2.2", browser)
    visit(game, players[2], "192.0.2.3")
    line = "A 1 and B 1 used the same device."
    assert found(game) == [line]

    match = game.match_game.match
    pages = [
        reverse("admin:moderation_shared_seats"),
        reverse("admin:desk_match", args=[match.tournament_id, match.pk]),
    ]
    for staff, shown in ((hangout.organizer, True), (make_organizer(), False)):
        client.force_login(staff)
        assert [line in client.get(page).text for page in pages] == [shown, shown]
        assert len(Caller(staff).all("shared-seats/")) == shown


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        ("192.0.2.1", "::ffff:192.0.2.1", True),
        ("2001:db8::1", "2001:db8::2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("", "", False),
    ],
)
def test_an_address_is_noted_on_sitting_too_and_blocks_nothing(hangout, first, second, shared):
    game, players = hangout.online_match()
    visit(game, players[0], first)
    Caller(players[2]).ok("post", f"games/{game.pk}/sit/", {}, REMOTE_ADDR=second)
    line = f"{players[0]} and {players[2]} came from the same network address."
    assert found(game) == [line] * shared


def test_spectators_and_friendly_games_leave_no_trace(hangout):
    match, _players = hangout.online_match()
    for game in (match, new_game([hangout.ada])):
        assert "device" not in visit(game, hangout.ada, "192.0.2.1").cookies
    assert not Sighting.objects.exists()


def test_only_keyed_hashes_are_kept_and_for_thirty_days(hangout, settings):
    game, players = hangout.online_match()
    browser = visit(game, players[0], "192.0.2.1")
    visit(game, players[0], "192.0.2.1", browser)
    kept = str(list(Sighting.objects.values()))
    assert Sighting.objects.count() == 2
    assert "192.0.2.1" not in kept
    assert browser.cookies["device"].value not in kept
    settings.SECRET_KEY = "another key"
    visit(game, players[1], "192.0.2.1", browser)
    assert found(game) == []

    with time_machine.travel(timezone.now() + timedelta(days=29)) as clock:
        assert owed() == []
        clock.shift(timedelta(days=1, seconds=1))
        owed()[0].apply(throw=True)
    assert not Sighting.objects.exists()
