import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.events import make_organizer
from tests.registering import OpenEvent, person
from tests.tournaments.desk.setup_pages import signed_in, url
from tournaments.desk.door.urls import urlpatterns
from tournaments.events.models import Tournament

pytestmark = pytest.mark.django_db
MARKUP = "<b>Us</b>"


@pytest.fixture
def event():
    return OpenEvent(entries=[MARKUP, "B"], venue="in_person", entry_fee="$5")


@pytest.fixture
def desk(event):
    return signed_in(event.organizer)


def test_only_the_clubs_organizers_get_in_and_names_stay_text(event, desk):
    values = {"pk": event.tournament.pk, "player_pk": event.entry(MARKUP).players[0].pk}
    outsiders = [(Client(), 302), (signed_in(person("ann")), 302)]
    outsiders.append((signed_in(make_organizer()), 404))
    revision = event.tournament.revision
    for route in urlpatterns:
        path = url(route.name, *(values[name] for name in route.pattern.converters))
        assert MARKUP not in desk.get(path).text
        for client, status in outsiders:
            assert (client.get(path).status_code, client.post(path).status_code) == (status, status)
    assert event.tournament.revision == revision


def test_a_scanned_code_opens_one_button_which_checks_the_team_in(event, desk):
    player = event.entry("B").players[1]
    scanned = url("desk_door_scan", event.tournament.pk, player.pk)
    assert 'value="in"' in desk.get(scanned).text
    given = {"player": player.pk, "mark": "in", "scanned": ""}
    answer = desk.post(url("desk_door_mark", event.tournament), given, follow=True)
    assert "Checked in B. They have not paid." in answer.text
    assert event.entry("B").checked_in_at


def test_a_player_of_another_event_cannot_be_marked(event, desk):
    for player in (person("eve").pk, "x", 10**30):
        answer = desk.post(
            url("desk_door_mark", event.tournament),
            {"player": player, "mark": "paid"},
            headers={"Accept": "application/json"},
        )
        assert answer.json() == {"said": "That player is not registered.", "done": False}


def test_walk_ins_are_paired_and_then_the_absent_dropped(event, desk):
    for name in ("Cy", "Di"):
        desk.post(url("desk_door", event.tournament), {"first": name})
    event.alone("elsewhere")
    desk.post(url("desk_door_pair", event.tournament), {"random": ""})
    assert "Drop these 3" in desk.get(url("desk_door_absent", event.tournament)).text
    desk.post(url("desk_door_absent", event.tournament))
    assert event.having("active") in (["Cy & Di"], ["Di & Cy"])


def test_players_who_left_the_club_after_registering_can_still_be_scanned_and_paired(event, desk):
    ids = [event.alone(name).player_id for name in ("cy", "di")]
    event.organizer.club.memberships.filter(player__in=ids).delete()
    assert 'value="in"' in desk.get(url("desk_door_scan", event.tournament, ids[0])).text
    desk.post(url("desk_door_pair", event.tournament), {"player": ids})
    assert "Cy & Di" in event.having("active")


def test_a_namesake_is_suggested_and_merged(event, desk):
    desk.post(url("desk_door", event.tournament), {"first": "B 1."})
    page = desk.get(url("desk_door_merge", event.tournament)).text
    suggested = dict(re.findall(r'hidden" name="(keep|duplicate)" value="(\d+)"', page))
    desk.post(url("desk_door_merge", event.tournament), suggested)
    assert not event.tournament.waiting.exists()
    assert event.entry("B").checked_in_at


def test_the_door_takes_no_more_queries_for_more_teams(event, desk):
    def queries():
        with CaptureQueriesContext(connection) as made:
            desk.get(url("desk_door_list", event.tournament))
        return len(made)

    few = queries()
    event.enter(*"CDEFGH")
    event.alone("ann")
    assert queries() == few


def test_registration_is_set_up_and_opened_on_one_page():
    event = OpenEvent(status="draft", takes_registration=False, time_zone="America/New_York")
    desk, path = signed_in(event.organizer), url("desk_registration", event.tournament)
    assert 'class="qr"' not in desk.get(path).text
    given = {"takes_registration": "on", "auto_start": "on", "fill_level": "easy", "announce": ""}
    assert "needs a start time" in desk.post(path, given).text
    given |= {"starts_at": "2099-01-05T19:00", "prizes": "Cup\r\n\r\nSpoon"}
    assert 'class="qr"' in desk.post(path, given, follow=True).text
    saved = event.tournament
    assert (saved.status, saved.starts_at.hour, saved.prizes) == ("open", 0, ["Cup", "Spoon"])


def test_a_start_time_is_all_that_a_new_online_event_needs_to_run_itself(desk):
    given = {"name": "Nightly", "venue": "online", "expected": 8, "plan": "knock_out"}
    given |= {"rules": "standard", "starts_at": "2099-01-05T19:00", "fill": "on"}
    assert 'class="qr"' in desk.post(url("events_tournament_add"), given, follow=True).text
    made = Tournament.objects.get(name="Nightly")
    assert (made.status, made.auto_start, made.check_in_minutes, made.fill_to) == ("open", 1, 15, 8)


def test_last_months_event_is_copied_from_its_settings(event, desk):
    path = url("desk_copy", event.tournament)
    assert path in desk.get(url("desk_settings", event.tournament)).text
    desk.post(path, {"name": "Next month", "with_entries": "on"})
    assert Tournament.objects.get(name="Next month").entries.count() == 2


def test_a_roster_that_is_refused_can_have_its_columns_assigned(event, desk):
    text = "Équipe;Joueur;Ville;Partenaire;Âge\nAs;Léa Roy;Lyon;Max Gil;40"
    refused = desk.post(url("desk_roster", event.tournament), {"text": text})
    assert "Confirm the import" not in refused.text
    given = {"ticket": refused.context["ticket"], "heading_row": 1}
    given["column"] = ["team", "name_1", "", "name_2", ""]
    preview = desk.post(url("desk_roster_columns", event.tournament), given)
    assert event.tournament.entries.count() == 2
    desk.post(url("desk_roster_confirm", event.tournament), {"ticket": preview.context["ticket"]})
    assert [player.name for player in event.entry("As").players] == ["Léa Roy", "Max Gil"]
