import csv
import io
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from openpyxl import load_workbook

from tests.api.clients import ApiEvent, Caller, names_in
from tests.events import make_organizer, make_player

pytestmark = pytest.mark.django_db
SAMPLES = Path(__file__).parents[1] / "tournaments/events/roster/samples"
AWKWARD_NAMES = ["Deuces, Wild", "=1+1", "<b>Us</b>"]


def upload(event, content, query="", **more):
    body = {"file": SimpleUploadedFile("roster", content), **more}
    return event.send("post", f"{event.path}entries/import/{query}", body, format="multipart")


@pytest.fixture
def empty():
    return ApiEvent("round_robin", "", start=False, status="open")


def test_a_player_is_an_account_a_name_or_a_bot(empty):
    ada = make_player("ada")
    entry = empty.enter("Aces", [{"username": "ada"}, {"name": "Ben", "email": "ben@example.com"}])
    assert (entry["status"], entry["players"][0]["username"]) == ("active", "ada")
    assert empty.enter("", [{"bot": "easy"}, {"name": "Cy"}])["name"] == "Ace Bot & Cy"
    assert Caller(ada).get("me/")["entries"] == [
        {"id": entry["id"], "name": "Aces", "tournament": "open"}
    ]


@pytest.mark.parametrize(
    "player",
    [
        {},
        {"username": "nobody"},
        {"bot": "genius"},
        {"id": 10**6},
        {"username": "a", "bot": "easy"},
    ],
)
def test_an_unclear_player_is_refused_and_nobody_is_saved(empty, player):
    refusal = empty.refused(
        400, "post", f"{empty.path}entries/", {"players": [{"name": "Al"}, player]}
    )
    assert next(iter(refusal["fields"])).startswith("players")
    assert len(empty.all(f"clubs/{empty.organizer.club.slug}/members/")) == 1


@pytest.mark.parametrize(
    ("sample", "pairs", "waiting"),
    [
        ("form-responses.csv", 13, 0),
        ("spreadsheet-export.csv", 13, 0),
        ("ticket-export.csv", 13, 2),
        ("pasted-list.txt", 7, 0),
    ],
)
def test_a_sample_roster_is_previewed_imported_and_never_duplicated(empty, sample, pairs, waiting):
    content = (SAMPLES / sample).read_bytes()
    preview = upload(empty, content, dry_run="true").json()
    assert upload(empty, content, "?dry_run=true").json() == preview
    assert (len(preview["entries"]), empty.all(f"{empty.path}entries/")) == (pairs, [])
    assert preview["entries"][0]["players"][0].keys() == {"name", "email"}
    assert upload(empty, content).json() == preview
    assert {entry["change"] for entry in upload(empty, content).json()["entries"]} == {"unchanged"}
    assert len(empty.all(f"{empty.path}entries/")) == pairs
    assert len(empty.all(f"{empty.path}waiting/")) == waiting


def test_waiting_players_are_paired_by_id_or_removed(empty):
    upload(empty, (SAMPLES / "ticket-export.csv").read_bytes())
    one, other = empty.all(f"{empty.path}waiting/")
    empty.enter("Met at the door", [{"id": one["id"]}, {"name": "Walk-in"}])
    empty.ok("delete", f"{empty.path}waiting/{other['id']}/")
    assert empty.all(f"{empty.path}waiting/") == []


def test_a_file_that_is_no_roster_or_too_large_imports_nothing(empty):
    assert "PDF" in upload(empty, b"%PDF-1.7").json()["detail"]
    assert upload(empty, b"A & B\n" * 10**6).status_code == 413
    assert upload(empty, b"A & B\n", "?dryrun=true").status_code == 400
    assert empty.all(f"{empty.path}entries/") == []


@pytest.mark.parametrize("path", ["entries/", "entries.csv", "waiting/"])
def test_only_the_clubs_organizers_see_emails(empty, path):
    upload(empty, (SAMPLES / "ticket-export.csv").read_bytes())
    assert b"@" in empty.send("get", empty.path + path).content
    for outsider in (Caller(), Caller(make_player())):
        answer = outsider.send("get", empty.path + path)
        assert (answer.status_code, b"@" in answer.content) == (200, False)


@pytest.mark.parametrize("subject", ["entries", "standings", "matches"])
def test_names_stay_text_in_exports(subject):
    event = ApiEvent("round_robin", AWKWARD_NAMES)
    event.beat("=1+1", "<b>Us</b>")
    assert [entry["name"] for entry in event.all(f"{event.path}entries/")] == AWKWARD_NAMES
    text = event.send("get", f"{event.path}{subject}.csv", headers={"Accept": "text/csv"}).content
    cells = {cell for row in csv.reader(io.StringIO(text.decode("utf-8-sig"))) for cell in row}
    assert cells >= {"Deuces, Wild", "'=1+1", "<b>Us</b>"}
    assert not any(cell.startswith("=") for cell in cells)
    book = load_workbook(io.BytesIO(event.send("get", f"{event.path}{subject}.xlsx").content))
    assert {cell.value for row in book.active for cell in row if cell.data_type == "s"} >= {
        *AWKWARD_NAMES
    }


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_export_is_read_back(empty, kind):
    source = ApiEvent("round_robin", AWKWARD_NAMES, slug="source")
    imported = upload(empty, source.send("get", f"{source.path}entries.{kind}").content).json()
    assert [entry["name"] for entry in imported["entries"]] == AWKWARD_NAMES


def test_links_are_for_players_with_no_account_and_can_be_replaced(empty):
    empty.enter("Aces", [{"username": make_player().username}, {"name": "Ben"}])
    [link] = empty.do("links/")["results"]
    assert (link["name"], Client().get(link["url"]).status_code) == ("Ben", 200)
    fresh = empty.ok("post", f"clubs/{empty.organizer.club.slug}/members/{link['player']}/link/")
    assert (
        [each["url"] for each in empty.do("links/")["results"]] == [fresh["url"]] != [link["url"]]
    )


def test_an_entry_is_renamed_at_any_time_and_removed_only_before_the_start():
    event = ApiEvent("round_robin", start=False)
    event.ok("delete", event.entry("D"))
    event.do("start/")
    event.refused(409, "delete", event.entry("C"))
    event.refused(400, "patch", event.entry("C"), {"name": "a"})
    event.ok("patch", event.entry("C"), {"name": "Clubs"})
    assert set(event.rows()) == {"A", "B", "Clubs"}


def test_reinstating_asks_before_it_voids_a_later_match():
    event = ApiEvent("single_elimination")
    gone = event.ok("post", f"{event.entry('A')}withdraw/", {"disqualified": True})
    assert gone["status"] == "disqualified"
    event.beat("B", "C")
    final = event.beat("B", "D")
    assert event.refused(409, "post", f"{event.entry('A')}reinstate/")["affected"] == [final["id"]]
    event.ok("post", f"{event.entry('A')}reinstate/", {"later": "void"})
    assert event.pairs(status="ready") == [{"A", "D"}]


def test_a_beaten_entry_buys_back_into_a_bye():
    event = ApiEvent("single_elimination", "ABC")
    event.beat("B", "C")
    event.ok("post", f"{event.entry('C')}buy-back/")
    assert event.pairs(status="ready") == [{"A", "C"}]


def test_adjustments_byes_and_keeping_apart_reach_the_draw_and_the_standings():
    event = ApiEvent({"format": "swiss", "options": {"rounds": 2}}, "ABCDE", start=False)
    event.ok("put", f"{event.entry('E')}byes/1/", {"points": 0.5})
    event.ok("put", f"{event.entry('D')}byes/1/")
    event.ok("delete", f"{event.entry('D')}byes/1/")
    event.ok("put", f"{event.entry('A')}keep-apart/", {"entries": [event.ids["C"]]})
    assert event.get(f"{event.entry('C')}keep-apart/") == {"entries": [event.ids["A"]]}
    assert event.all(f"{event.entry('E')}byes/") == [{"stage": 1, "round": 1, "points": 0.5}]
    event.do("start/")
    assert {"E"} in event.pairs()
    assert {"A", "C"} not in event.pairs()
    event.ok("post", f"{event.entry('E')}adjustments/", {"points": -2, "reason": "Late"})
    assert event.rows()["E"]["points"] == -1.5
    assert Caller().all(f"{event.entry('E')}adjustments/")[0]["reason"] == "Late"


def test_a_substitute_plays_one_match_or_for_good():
    event = ApiEvent("round_robin")
    first = event.match("A")
    side = names_in(first).index("A")
    one, two = first["sides"][side]["player_ids"]
    event.ok(
        "post", f"matches/{first['id']}/substitute/", {"replaced": one, "player": {"name": "Sub"}}
    )
    event.beat(*names_in(first))
    event.ok("post", f"{event.entry('A')}substitute/", {"replaced": two, "player": {"name": "New"}})
    played = [m["sides"][names_in(m).index("A")] for m in event.matches(entry=event.ids["A"])]
    assert [s["players"] for s in played] == [["Sub", "A 2"], ["A 1", "New"], ["A 1", "New"]]


def test_an_organizer_mends_one_of_a_members_contact_details():
    event = ApiEvent("swiss", names="", start=False)
    al = {"name": "Al", "email": "al@example.org", "phone": "1"}
    player = event.enter("A", [al, {"name": "Bo"}])["players"][0]
    path = f"clubs/{event.organizer.club.slug}/members/{player['id']}/"
    assert event.ok("patch", path, {"phone": "2"}) == player | {"phone": "2"}
    assert list(event.refused(400, "patch", path, {"email": "al"})["fields"]) == ["email"]
    assert event.get(event.entry("A"))["players"][0] == player | {"phone": "2"}


def test_only_a_member_of_the_club_has_contact_details_to_mend():
    event = ApiEvent("swiss", names="", start=False)
    for pk in (make_organizer().pk, 10**30):
        path = f"clubs/{event.organizer.club.slug}/members/{pk}/"
        event.refused(404, "patch", path, {"phone": "2"})
