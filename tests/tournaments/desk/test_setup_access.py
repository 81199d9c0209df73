"""Who may open each set-up page, and that users' text stays text on all of them."""

import pytest
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.test import Client
from django.urls import reverse

from tests.events import Event, make_organizer, make_player
from tests.tournaments.desk.setup_pages import press, signed_in, text_of, url
from tournaments.desk.setup.urls import urlpatterns
from tournaments.events.models import HouseRules, Tournament
from tournaments.players.models import Player

pytestmark = pytest.mark.django_db
MARKUP = "<b>Us</b>"
LISTS = [
    "index",
    *(
        f"{model}_changelist"
        for model in (
            "events_tournament",
            "events_houserules",
            "players_club",
            "players_membership",
        )
    ),
]
OPEN_TO_ORGANIZERS = [*LISTS, "events_tournament_add", "events_houserules_add"]


@pytest.fixture
def event():
    final = {"first": -1, "last": -1, "rules": {"ending": {"target": 300}}}
    stage = {"format": "single_elimination", "round_rules": [final]}
    organizer = make_organizer(MARKUP)
    event = Event(stage, [MARKUP, "B"], start=False, organizer=organizer, name=MARKUP)
    event.house = HouseRules.objects.create(club=organizer.club, name=MARKUP)
    return event


def addresses_in(event):
    """Every set-up route that names something of this event's club."""
    entry = event.entry(MARKUP)
    values = {
        "pk": event.tournament.pk,
        "entry_pk": entry.pk,
        "player_pk": entry.players[0].pk,
        "number": 1,
        "index": 0,
    }
    return [
        *(
            url(route.name, *(values[name] for name in route.pattern.converters))
            for route in urlpatterns
            if route.pattern.converters
        ),
        url("events_tournament_change", event.tournament),
        url("events_houserules_change", event.house),
        url("players_club_change", event.organizer.club),
        url("players_membership_change", entry.players[0].memberships.get()),
    ]


def test_another_clubs_organizer_finds_nothing(event):
    client = signed_in(make_organizer())
    for address in [*addresses_in(event), url("players_player_change", event.organizer)]:
        assert client.get(address).status_code == 404, address
        assert client.post(address, {"delete": "yes"}).status_code == 404, address
    for name in OPEN_TO_ORGANIZERS:
        page = client.get(url(name))
        assert page.status_code == 200
        assert MARKUP not in text_of(page), name


def test_an_entry_or_player_of_another_club_is_not_reached_through_my_tournament(event):
    mine, entry = Event("swiss", 2, start=False), event.entry(MARKUP)
    client = signed_in(mine.organizer)
    assert client.get(url("desk_entry_edit", mine.tournament, entry)).status_code == 404
    replaced = client.post(url("desk_link_replace", mine.tournament, entry.players[0]))
    assert replaced.status_code == 404


def test_the_admins_own_look_ups_tell_nothing_of_other_clubs(event):
    client = signed_in(make_organizer())
    query = {"app_label": "events", "model_name": "tournament", "field_name": "club"}
    assert client.get("/admin/autocomplete/", query).status_code == 404
    kind = ContentType.objects.get_for_model(Tournament)
    assert client.get(f"/admin/r/{kind.pk}/{event.tournament.pk}/").status_code == 404


def test_a_plain_player_is_turned_away_and_a_stranger_asked_to_sign_in(event):
    player = signed_in(make_player())
    general = [*OPEN_TO_ORGANIZERS, "desk_rules_preview", "players_player_changelist"]
    for address in [*addresses_in(event), *map(url, [*general, "players_club_add"])]:
        assert player.get(address, follow=True).status_code == 403, address
        assert player.post(address, follow=True).status_code == 403, address
        sent_to, _status = Client().get(address, follow=True).redirect_chain[-1]
        assert sent_to == f"{reverse('account_login')}?next={address}"


def test_accounts_and_new_clubs_are_for_the_sites_owner(event):
    client = signed_in(event.organizer)
    for name in ("players_player_changelist", "players_club_add"):
        assert client.get(url(name)).status_code == 403
    root = signed_in(Player.objects.create_superuser("root", "a good secret", name="Root"))
    for name in [*LISTS, "players_player_changelist"]:
        assert MARKUP in text_of(root.get(url(name))), name


def test_the_admin_lists_nothing_from_libraries_and_no_games():
    packages = {model.__module__.split(".")[0] for model in admin.site._registry}
    assert packages == {"tournaments"}


def test_signing_out_leads_to_the_home_page():
    client = signed_in(make_organizer())
    assert client.post(url("logout")).url == reverse("home")
    assert client.get(url("index")).status_code == 302


def test_names_stay_text_and_reading_a_page_changes_nothing(event):
    client, revision = signed_in(event.organizer), event.tournament.revision
    pages = [client.get(a, follow=True) for a in [*addresses_in(event), *map(url, LISTS)]]
    assert {page.status_code for page in pages} == {200, 405}
    assert event.tournament.revision == revision
    roster = client.get(url("desk_roster", event.tournament))
    pages.append(
        press(
            roster,
            "Preview",
            text=f"Team,Player 1,Player 2\n{MARKUP} 2,{MARKUP} x,Bo\n,{MARKUP} y,",
        )
    )
    pages.append(press(pages[-1], "Confirm"))
    pages.append(press(pages[-1], "Add entry", player_1=f"@{MARKUP}", player_2="Cy"))
    for page in pages:
        if page.status_code == 200 and page["Content-Type"].startswith("text/html"):
            assert MARKUP in text_of(page)
            assert MARKUP not in page.content.decode(), page.request["PATH_INFO"]


def test_an_empty_or_senseless_post_is_never_a_fault(event):
    client = signed_in(event.organizer)
    junk = dict.fromkeys(["action", "stage", "order", "plan", "add", "role", "ticket"], "?\0")
    for address in addresses_in(event):
        if address != url("desk_delete", event.tournament):
            for data in ({}, junk, {"action": "stage_rules:9", "field_size": "x"}):
                assert client.post(address, data).status_code in (200, 302), address
