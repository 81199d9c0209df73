import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from api import door, registration
from tests.api.clients import ApiEvent, Caller
from tests.events import make_organizer
from tests.registering import person

pytestmark = pytest.mark.django_db
OWN = "tournaments/open/registration/"
ALL = "tournaments/open/registrations/"
YES = {"accept_rules": True}


def open_event(names="A", **settings):
    settings = {"status": "open", "takes_registration": True} | settings
    return ApiEvent("round_robin", names, start=False, **settings)


def test_two_players_register_wait_move_up_check_in_and_leave():
    event = open_event("AB", max_entries=2, check_in_minutes=30, prizes=["Cup"], entry_fee="$5")
    ann, bo = Caller(person("ann")), Caller(person("bo"))
    invited = ann.ok("post", OWN, YES | {"partner": "invite", "team_name": "Aces"})
    assert (invited["status"], invited["place_in_line"], invited["entry"]) == (
        "waitlisted",
        1,
        None,
    )
    assert invited["invitation"] in invited["invitation_url"]
    team = bo.ok("post", OWN, YES | {"invitation": invited["invitation"]})
    assert all(player["rules_accepted_at"] for player in team["players"])
    listed = Caller().all("tournaments/open/entries/", status="waitlisted")
    assert [(entry["name"], "paid" in entry) for entry in listed] == [("Aces", False)]
    assert event.ok("patch", event.path, {"max_entries": 3})["prizes"] == ["Cup"]
    assert bo.ok("patch", OWN, {"team_name": "Kings"})["status"] == "active"
    assert ann.ok("post", f"{OWN}check-in/")["checked_in_at"]
    ann.ok("delete", OWN)
    assert ann.refused(404, "get", OWN)["code"] == "not_registered"
    assert bo.ok("patch", OWN, {"partner": "anyone"})["invitation"] is None


def test_an_organizer_works_the_door():
    event = open_event("AB")
    first = event.all(ALL)[0]["players"][1]["id"]
    event.ok("patch", f"{ALL}{first}/", {"checked_in": True, "paid": True})
    assert event.get(event.entry("A")).items() >= {"checked_in": True, "paid": True}.items()
    alone = [event.ok("post", ALL, {"players": [{"name": name}]}) for name in ("X", "Y", "Why")]
    y, why = (each["players"][0]["id"] for each in alone[1:])
    event.ok("post", f"clubs/{event.organizer.club.slug}/members/{y}/merge/", {"duplicate": why})
    [paired] = event.ok("post", f"{ALL}pair/")["registrations"]
    assert {player["name"] for player in paired["players"]} == {"X", "Y"}
    [dropped] = event.ok("post", f"{ALL}drop-absent/")["registrations"]
    assert (dropped["name"], dropped["status"]) == ("B", "absent")
    assert event.ok("post", f"{ALL}{dropped['players'][0]['id']}/let-in/")["status"] == "active"
    copy = event.do("copy/", {"name": "Next", "with_entries": True})
    assert len(event.all(f"tournaments/{copy['slug']}/entries/")) == 3


def test_a_roster_that_was_not_understood_is_imported_with_assigned_columns():
    event = open_event("")

    def form(**more):
        text = "Équipe;Joueur;Ville;Partenaire;Âge\nAs;Léa Roy;Lyon;Max Gil;40"
        return {"file": SimpleUploadedFile("r.csv", text.encode()), **more}

    path = f"{event.path}entries/import/"
    table = event.refused(400, "post", path, form(), format="multipart")["table"]
    assert (table["columns"], table["rows"][1][1]) == ([""] * 5, "Léa Roy")
    read = event.ok("post", path, form(columns="team,name_1,,name_2"), format="multipart")
    assert [player["name"] for player in read["entries"][0]["players"]] == ["Léa Roy", "Max Gil"]


def test_every_route_checks_who_is_asking():
    event = open_event()
    player = event.all(ALL)[0]["players"][0]["id"]
    outsiders = {401: Caller(), 403: Caller(make_organizer())}
    for route in (*registration.urlpatterns, *door.urlpatterns):
        path = str(route.pattern).replace("<int:id>", str(player))
        path = path.replace("clubs/<slug:slug>", f"clubs/{event.organizer.club.slug}")
        path = re.sub("<slug:slug>", "open", path)
        for method in ("get", "post", "patch", "delete"):
            if hasattr(route.callback.cls, method):
                for status in (401, 403) if route in door.urlpatterns else (401,):
                    outsiders[status].refused(status, method, path)
    event.ok("patch", event.path, {"visibility": "private"})
    outsiders[403].refused(404, "post", OWN, YES)


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"accept_rules": False},
        YES | {"partner": "cousin"},
        YES | {"partner": "invite", "partner_name": "Bo"},
        YES | {"invitation": "x", "team_name": "Y"},
        YES | {"partner": "invite", "team_name": "a"},
    ],
)
def test_a_bad_registration_is_refused_and_saves_nothing(body):
    event = open_event()
    Caller(person("ann")).refused(400, "post", OWN, body)
    assert len(event.all(ALL)) == 1
