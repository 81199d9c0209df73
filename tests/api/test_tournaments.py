import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from api.standings import StandingsSerializer
from tests.api.clients import ApiEvent, Caller, names_in
from tests.events import GROUPS_THEN_PLAYOFF, Event, make_organizer

pytestmark = pytest.mark.django_db


def test_a_tournament_needs_only_a_club_a_slug_a_name_and_a_format():
    organizer = make_organizer()
    body = {"club": organizer.club.slug, "slug": "w", "name": "W", "stages": [{"format": "swiss"}]}
    answer = Caller(organizer).send("post", "tournaments/", body)
    made = answer.json()
    assert answer.status_code == 201
    assert [made[name] for name in ("status", "visibility", "venue", "auto_advance")] == [
        *("draft", "public", "online", True)
    ]
    assert made["rules"]["ending"]["target"] == 500
    assert "slug" in Caller(organizer).refused(400, "post", "tournaments/", body)["fields"]


def test_an_answer_can_be_sent_back_with_a_change():
    event = ApiEvent(GROUPS_THEN_PLAYOFF, "ABCDEF")
    tournament = event.get(event.path)
    tournament["stages"][1]["best_of"] = 3
    changed = event.ok("patch", event.path, tournament | {"name": "The Final Open"})
    assert (changed["name"], changed["stages"][1]["best_of"]) == ("The Final Open", 3)
    assert event.refused(409, "patch", event.path, {"venue": "online"})["code"] == "already_started"


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"nmae": "x"}, "nmae"),
        ({"club": "other"}, "club"),
        ({"stages": [{"format": "swiss", "rounds": 3}]}, "stages.0.rounds"),
        ({"stages": [{"best_of": 3}]}, "stages.0.format"),
        ({"stages": [{"format": "ladder"}]}, "stages.0.format"),
        ({"stages": [{"format": "swiss", "points": {"win": "nan"}}]}, "stages.0.points.win"),
        ({"time_zone": "Mars/Olympus"}, "time_zone"),
        ({"starts_at": "2027-03-14T02:30:00"}, "starts_at"),
        ({"status": "finished"}, "status"),
        ({"rules": {"preset": "bridge"}}, "rules.preset"),
    ],
)
def test_a_bad_change_is_refused_by_its_field(change, field):
    event = ApiEvent("swiss", "", start=False)
    before = event.get(event.path)
    assert list(event.refused(400, "patch", event.path, change)["fields"]) == [field]
    assert event.get(event.path) == before


def test_tournaments_are_filtered_and_paged():
    running = Event("round_robin")
    Event("round_robin", organizer=running.organizer, start=False, status="open")
    Event("round_robin", start=False, status="open")
    anyone, club = Caller(), running.organizer.club.slug
    assert [t["slug"] for t in anyone.all("tournaments/", status="running")] == [
        running.tournament.slug
    ]
    first = anyone.get("tournaments/", club=club, page_size=1)
    second = anyone.client.get(first["next"]).json()
    assert (len(first["results"]), len(second["results"]), second["next"]) == (1, 1, None)
    assert "status" in anyone.refused(400, "get", "tournaments/?status=over")["fields"]


def test_only_a_tournament_that_never_started_is_deleted():
    event = ApiEvent("round_robin")
    event.refused(409, "delete", event.path)
    assert event.do("undo/")["status"] == "open"
    event.ok("delete", event.path)
    event.refused(404, "get", event.path)


def test_a_logo_must_be_a_picture():
    event = ApiEvent("swiss", "", start=False)
    for status, content in ((400, b"<svg/>"), (204, b"\x89PNG\r\n\x1a\n")):
        body = {"file": SimpleUploadedFile("logo", content)}
        assert (
            event.send("put", f"{event.path}logo/", body, format="multipart").status_code == status
        )


def test_a_cut_waits_for_approval_and_says_who_goes_on():
    event = ApiEvent(GROUPS_THEN_PLAYOFF, "ABCDEF", approve_cuts=True)
    assert event.get(f"{event.path}next/")["step"] == "play"
    event.play_out()
    step = event.get(f"{event.path}next/")
    assert (step["step"], set(step["advancing"])) == ("cut", {event.ids[name] for name in "ABCD"})
    event.do("rounds/")
    event.play_out()
    assert event.standings()["champion"]["name"] == "A"
    assert {row["group"] for row in event.standings(stage=1)["rows"]} == {1, 2}
    event.refused(404, "get", f"{event.path}standings/?stage=3")
    assert event.all(f"{event.path}history/")[0]["summary"] == "The tournament finished."


def test_a_round_is_paired_by_hand():
    event = ApiEvent({"format": "manual", "options": {"rounds": 2}}, "ABCD")
    a, b, c, _absent = event.ids.values()
    assert event.matches() == []
    event.refused(400, "post", f"{event.path}rounds/")
    event.refused(400, "post", f"{event.path}rounds/", {"matches": [[a, b], [a, c]]})
    event.do(
        "rounds/", {"matches": [[a, b]], "byes": [{"entry": c, "points": 0.5, "requested": True}]}
    )
    event.beat("A", "B")
    points = {name: row["points"] for name, row in event.rows().items()}
    assert points == {"A": 1, "C": 0.5, "B": 0, "D": 0}


def test_reseeding_draws_again():
    event = ApiEvent("single_elimination")
    event.refused(400, "post", f"{event.path}reseed/")
    event.do("reseed/", {"order": [event.ids[name] for name in "ACDB"]})
    assert event.pairs(round=1) == [{"A", "B"}, {"C", "D"}]


def test_cancelling_voids_what_is_undecided():
    event = ApiEvent("single_elimination")
    event.beat("A", "D")
    assert event.do("cancel/")["status"] == "cancelled"
    assert [match["status"] for match in event.matches()] == ["finished", "void", "void"]


def test_open_play_ends_after_time_is_called():
    event = ApiEvent("open_play")
    assert event.ok("post", f"{event.entry('A')}rest/")["resting"]
    assert event.do("call-time/")["stages"][0]["closed"]
    event.play_out()
    assert (len(event.matches()), event.get(event.path)["status"]) == (2, "finished")


def test_a_rounds_time_and_rules_change_together_or_not_at_all():
    event = ApiEvent("round_robin")
    path = f"rounds/{event.all(f'{event.path}rounds/')[1]['id']}/"
    change = {"starts_at": "2199-03-02T19:00:00-05:00", "rules": {"ending": {"target": 250}}}
    event.refused(400, "patch", path, change | {"rules": {"preset": "solo"}})
    assert event.get(path)["starts_at"] is None
    changed = event.ok("patch", path, change)
    assert (changed["rules"]["ending"]["target"], changed["undecided"]) == (250, 2)
    assert {match["starts_at"] for match in event.matches(round=2)} == {"2199-03-03T00:00:00Z"}


def test_standings_are_not_sent_again_until_they_change():
    event = ApiEvent("round_robin")
    anyone, path = Caller(), f"{event.path}standings/"
    first = anyone.send("get", path)
    unchanged = {"headers": {"If-None-Match": first["ETag"]}}
    assert anyone.send("get", path, **unchanged).status_code == 304
    event.send("put", *event.win_for("A", "D"))
    assert anyone.send("get", path, **unchanged).json()["current"] is False
    event.beat("B", "C")
    counted = anyone.send("get", path, **unchanged).json()
    assert counted["current"]
    assert counted["version"] > first.json()["version"]
    assert StandingsSerializer(counted).data == counted


def test_a_match_has_the_documented_shape_and_can_be_filtered():
    event = ApiEvent("single_elimination")
    match = event.beat("A", "D", (510, 340))
    expected = {"stage": 1, "round": 1, "group": None, "bracket": "winners", "table": 1}
    assert match.items() >= (expected | {"status": "finished", "games": []}).items()
    side = {"entries": [event.ids["A"]], "name": "A", "players": ["A 1", "A 2"]}
    assert match["sides"][0].items() >= side.items()
    result = {"version": 1, "outcome": "played", "winner": 0, "places": [1, 2]}
    assert match["result"].items() >= (result | {"games": [{"scores": [510, 340]}]}).items()
    assert [m["round"] for m in event.matches(entry=event.ids["A"])] == [1, 2]
    assert [names_in(m) for m in event.matches(status="ready", stage=1)] == [["B", "C"]]


@pytest.mark.parametrize(
    "path",
    ["entries/", "matches/", "rounds/", "standings/", "history/", "matches.csv", "entries.csv"],
)
def test_queries_do_not_grow_with_the_field(path):
    counts = []
    for size in (4, 24):
        event = Event("swiss", size)
        event.play(limit=1)
        caller, address = Caller(event.organizer), f"tournaments/{event.tournament.slug}/{path}"
        with CaptureQueriesContext(connection) as queries:
            assert caller.send("get", address).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
