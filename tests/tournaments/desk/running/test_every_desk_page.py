"""Walks of all the pages for a tournament in play."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.events import make_organizer
from tests.tournaments.desk.running.desks import Desk, words
from tournaments.desk.running.urls import urlpatterns

pytestmark = pytest.mark.django_db


def addresses(desk, parts_of=None):
    """Every route. With `parts_of`, the match, round and entry are another event's."""
    card = (parts_of or desk).cards(called=True)[0]
    ids = {
        "match_pk": card.id,
        "round_pk": card.match.round_id,
        "entry_pk": card.sides[0].entries[0],
    }
    for route in urlpatterns:
        parts = [ids[name] for name in route.pattern.converters if name != "pk"]
        if parts or not parts_of:
            yield desk.url(route.name.removeprefix("desk_"), *parts)


def test_nobody_but_the_clubs_organizers_gets_any_page():
    desk = Desk("swiss")
    revision = desk.tournament.revision
    for who, status in ((None, 302), (desk.entry("A").players[0], 302), (make_organizer(), 404)):
        client = Client()
        if who:
            client.force_login(who)
        for address in addresses(desk):
            for answer in (client.get(address), client.post(address, {"action": "withdraw"})):
                assert answer.status_code == status, address
                assert status == 404 or answer.url.startswith("/admin/login/")
    assert desk.tournament.revision == revision


def test_another_clubs_match_cannot_be_reached_through_ones_own_event():
    desk = Desk("swiss")
    for address in addresses(desk, parts_of=Desk("swiss")):
        assert desk.client.post(address).status_code == 404, address


def test_no_page_changes_anything_when_opened_or_without_its_csrf_token():
    desk, forger = Desk("swiss"), Client(enforce_csrf_checks=True)
    forger.force_login(desk.organizer)
    revision = desk.tournament.revision
    for address in addresses(desk):
        assert desk.client.get(address).status_code in (200, 302, 405), address
        assert forger.post(address).status_code == 403, address
    assert desk.tournament.revision == revision


@pytest.mark.parametrize("last_step", [None, "do_cancel"])
def test_an_empty_form_causes_no_fault(last_step):
    desk = Desk("swiss")
    every = [address for address in addresses(desk) if not address.endswith(("undo/", "cancel/"))]
    if last_step:
        desk.send(last_step)
    for address in every:
        assert desk.client.post(address, follow=True).status_code == 200, address


def test_a_name_stays_text_on_every_page():
    desk = Desk("swiss", ["<b>Us</b>", "B", "C", "D"])
    shown = 0
    for address in addresses(desk):
        answer = desk.client.get(address)
        assert "<b>Us" not in answer.text, address
        shown += "<b>Us</b>" in words(answer)
    assert shown == 5


@pytest.mark.parametrize("venue", ["in_person", "online"])
def test_queries_do_not_grow_with_the_field(venue):
    def counts(size):
        desk = Desk("swiss", size, venue=venue)
        desk.play(limit=1)
        for address in addresses(desk):
            with CaptureQueriesContext(connection) as queries:
                desk.client.get(address)
            yield len(queries)

    assert list(counts(6)) == list(counts(20))


def test_a_large_field_is_paged():
    desk = Desk("swiss", 210)
    assert len(desk.open("run", page=2).context["tables"]) == 105 - 64
    assert len(desk.open("matches", page=2).context["cards"]) == 5
