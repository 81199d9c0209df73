"""The pages of an evening at real tables: the Tables tab, the desk, and what players are shown."""

from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.events import Event, make_organizer
from tests.hall import HAND, Phone, set_count, set_table
from tests.tournaments.desk.setup_pages import signed_in, text_of, url
from tournaments.desk.hall.urls import urlpatterns
from tournaments.hall.models import Hold
from tournaments.hall.table_cards import table_card, table_card_url

pytestmark = pytest.mark.django_db


@pytest.fixture
def event():
    return Event("single_elimination", 8)


def post(event, name, data, *arguments):
    address = url(name, event.tournament, *arguments)
    return text_of(signed_in(event.organizer).post(address, data, follow=True))


def test_the_tables_tab_arranges_the_room(event):
    assert "Saved the room" in post(event, "desk_tables", {"table_count": 3, "confirm_minutes": 5})
    assert "<b>Bar</b>" in post(event, "desk_one_table", {"name": "<b>Bar</b>"}, 1)
    assert "Out of use" in post(event, "desk_one_table", {"action": "close"}, 3)
    fixing = {"entry": event.entry("A").pk, "table": event.tournament.tables.get(number=2).pk}
    assert "Table 2 is kept for A" in post(event, "desk_fix_table", fixing)
    assert "has to stay in use" in post(event, "desk_tables", {"table_count": 1})
    assert event.pairs(called=True, table__number=2) == ["A v H"]


def test_only_the_clubs_organizers_reach_these_pages(event):
    for route in urlpatterns:
        address = url(route.name, event.tournament, *[1] * ("number" in route.pattern.converters))
        assert signed_in(make_organizer()).post(address).status_code == 404
        for client in (Client(), signed_in(event.entry("A").players[0])):
            assert "login" in client.post(address).url


def test_the_desk_shows_live_scores_the_line_and_who_is_late(event):
    set_count(event, 3)
    Phone(event.match("A", "H"), 0).write(HAND)
    desk = post(event, "desk_clock", {"action": "start", "minutes": 20})
    assert "Hand 2: 90 to 40" in desk
    assert "Waiting for a table Match 4 (C v F)" in desk
    assert "Running late" not in desk
    with time_machine.travel(timezone.now() + timedelta(minutes=21)):
        desk = text_of(signed_in(event.organizer).get(url("desk_run", event.tournament)))
    assert desk.count("Running late") == 3


def test_players_find_their_table_or_their_place_in_line_but_never_a_code(event):
    set_count(event, 2)
    code = table_card(set_table(event, 1, name="Window")).code
    home = text_of(signed_in(event.entry("C").players[0]).get("/"))
    assert "You are number 2 in line for a table." in home
    page = event.tournament.get_absolute_url()
    for name, news in (("A", "A: Window"), ("B", "B: number 1 in line")):
        shown = Client().get(page, {"team": event.entry(name).pk}, follow=True)
        assert news in text_of(shown)
        assert code[:5] not in shown.text
    player = signed_in(event.entry("A").players[0])
    scorecard = reverse("scorecard", args=[event.match("A").pk])
    assert scorecard in player.get("/").text
    assert code[:5] not in player.get(scorecard).text


def test_a_tables_card_leads_to_the_match_that_is_there_now(event):
    match, phone = event.match("D", "E"), Client()
    address = table_card_url(match.table)
    assert phone.get(address, follow=True).context["match"] == match
    assert not Hold.objects.exists()
    event.beat("D", "E")
    assert "No match has been called to this table" in text_of(phone.get(address))
    assert phone.get(f"{address}{event.match('A', 'H').pk}/").status_code == 404
    assert reverse("account_login") in phone.get(reverse("scorecard", args=[match.pk])).url
    assert "No table has that code" in text_of(phone.get("/s/", {"code": "../\0"}))
