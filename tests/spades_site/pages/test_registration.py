import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.events import work
from tests.registering import OpenEvent, person
from tournaments.players.models import Player

pytestmark = pytest.mark.django_db
MARKUP = "<b>Us</b>"


def visitor(name=None):
    client = Client()
    if name:
        client.force_login(person(name))
    return client


def address(event, route="registration", *more):
    return reverse(route, args=[event.tournament.slug, *more])


def test_a_guest_registers_invites_a_guest_and_each_gets_a_private_link():
    event, ann, bo = OpenEvent(venue="in_person"), visitor(), visitor()
    given = {"name": "Ann", "accept_rules": "on", "partner": "invite", "team_name": MARKUP}
    page = ann.post(address(event), given, follow=True).text
    invitation = re.search(r'id="invitation" readonly value="(.*?)"', page)[1]
    assert MARKUP not in page + bo.get(invitation).text
    assert not event.tournament.entries.exists()
    joined = bo.post(invitation, {"name": "Bo", "accept_rules": "on"}, follow=True).text
    for player, text in zip(event.entry(MARKUP).players, (page, joined), strict=True):
        assert re.findall(r"/link/(.*?)/", text) == [player.link.token]
    assert visitor().get(invitation).status_code == 404


def test_a_refusal_is_shown_by_its_field_and_what_was_typed_is_kept():
    event = OpenEvent(venue="in_person", entries=1)
    given = {"name": "Ann", "accept_rules": "on", "partner": "invite", "team_name": "a"}
    answer = visitor().post(address(event), given)
    assert "already a team" in answer.context["form"].errors["team_name"][0]
    assert 'value="Ann"' in answer.text


def test_online_a_stranger_is_sent_to_sign_up_and_back():
    event = OpenEvent()
    assert f"sign-up/?next={address(event)}" in visitor().get(address(event)).text
    visitor().post(address(event), {"name": "Ann", "accept_rules": "on", "partner": "anyone"})
    assert not event.tournament.waiting.exists()


def test_online_a_guest_makes_an_account_without_losing_the_invitation():
    event, guest = OpenEvent(), visitor()
    invitation = address(event, "registration-invitation", event.invite("ann", "Us"))
    guest.post("/play/")
    assert "I have an account" in guest.get(invitation).text
    account = {"name": "Bo", "username": "bo", "password": "a long enough one"}
    taken = guest.post(invitation, account | {"username": "ann"})
    assert list(taken.context["account_form"].errors) == ["username"]
    assert not Player.objects.filter(name="Bo").exists()

    assert "as <strong>Bo</strong>" in guest.post(invitation, account, follow=True).text
    guest.post(invitation, {"accept_rules": "on"})
    assert [player.name for player in event.entry("Us").players] == ["Ann", "Bo"]


def test_once_checked_in_online_a_player_is_told_to_stand_by():
    event, ann = OpenEvent(check_in_minutes=10), visitor("ann")
    event.alone("ann")
    promise = "you will be taken to your table"
    assert promise not in ann.get("/").text
    event.change(starts_at=timezone.now() + timedelta(minutes=5))
    assert promise in ann.post(address(event, "registration-check-in"), follow=True).text
    assert promise in ann.get("/").text


def test_a_private_event_has_no_registration_page_for_strangers():
    event = OpenEvent(visibility="private")
    assert visitor("ann").get(address(event)).status_code == 404


def test_the_tournament_page_offers_the_way_in_with_fee_and_prizes():
    event = OpenEvent(max_entries=2, entry_fee="$5 a head", prizes=["The cup", MARKUP])
    event.teams(*"ABC")
    page = visitor().get(address(event, "tournament")).text
    for shown in ("Join the wait-list", "$5 a head", "<li>The cup</li>", "2 entries"):
        assert shown in page
    assert MARKUP not in page
    assert address(event) in visitor().get("/").text
    assert "number 1 on the wait-list" in visitor("c2").get(address(event, "tournament")).text


@pytest.mark.parametrize("route", [None, "tournament", "registration"])
def test_an_open_page_offers_check_in_when_the_window_opens(time_machine, route):
    event, ann = OpenEvent(check_in_minutes=10), visitor("ann")
    event.alone("ann")
    path, button = address(event, route) if route else "/", address(event, "registration-check-in")
    before = ann.get(path)
    assert button not in before.text
    time_machine.move_to(event.tournament.starts_at - timedelta(minutes=5))
    assert button in ann.get(path, headers={"X-Seen": before.context["stamp"]}).text
    assert ann.get(button).status_code == 405
    ann.post(button)
    assert button not in ann.get(path).text


def test_a_player_renames_the_team_and_leaves_but_a_stranger_can_do_neither():
    event = OpenEvent()
    event.teams("A")
    for client in (visitor(), visitor("eve")):
        client.post(address(event, "registration-rename"), {"name": "Mine"})
        client.post(address(event, "registration-leave"))
    assert event.having("active") == ["A"]
    visitor("a1").post(address(event, "registration-rename"), {"name": "Aces"})
    assert event.having("active") == ["Aces"]
    visitor("a1").post(address(event, "registration-leave"))
    assert "Invite your partner" in visitor("a2").get(address(event)).text


def test_players_are_told_why_it_was_cancelled(time_machine):
    event = OpenEvent(auto_start=True)
    event.teams("A")
    time_machine.move_to(event.tournament.starts_at)
    work()
    for route in ("tournament", "registration"):
        assert "Too few entries came" in visitor("a1").get(address(event, route)).text
