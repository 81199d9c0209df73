"""A league run through the API alone."""

from datetime import UTC

import pytest

from tests.api.clients import Caller
from tests.events import make_organizer, make_player
from tests.leagues import NEW_YORK, new_york
from tournaments.leagues.models import Team

pytestmark = pytest.mark.django_db

LEAGUE = "leagues/tuesday/"
SPRING = {"name": "Spring", "first_night": "2027-03-02", "time": "19:00"}


class Api(Caller):
    """As the organizer. Ada is the captain of Aces, and Ben of Bags."""

    def __init__(self):
        owner = make_organizer()
        super().__init__(owner)
        self.ada, self.ben = Caller(make_player("ada")), Caller(make_player("ben"))
        body = {"club": owner.club.slug, "slug": "tuesday", "name": "Tuesday League"}
        self.ok("post", "leagues/", body | {"venue": "in_person", "time_zone": NEW_YORK})

    def divisions(self):
        teams = [
            {"name": "Aces", "players": [{"username": "ada"}, {"name": "Al"}]},
            {"name": "Bags", "players": [{"username": "ben"}, {"name": "Bo"}]},
        ]
        return {"divisions": [{"name": "Premier", "teams": teams}]}

    def season(self, **terms):
        return self.ok("post", f"{LEAGUE}seasons/", SPRING | self.divisions() | terms)


@pytest.fixture
def api(time_machine):
    time_machine.move_to(new_york("2027-02-20 12:00"), tick=False)
    return Api()


def test_a_bad_season_is_refused_whole(api):
    def refused(**terms):
        return api.refused(400, "post", f"{LEAGUE}seasons/", SPRING | api.divisions() | terms)

    short = refused(cycles=4, last_date="2027-03-10")
    assert (short["code"], short["missing_nights"]) == ("does_not_fit", 2)
    assert refused(first_night="2027-03-14", time="02:30")["code"] == "no_such_time"
    assert refused(first_night="2027-11-07", time="01:30")["code"] == "ambiguous_time"
    twice = api.divisions()
    twice["divisions"][0]["teams"][1]["players"][0] = {"username": "ada"}
    assert refused(**twice)["detail"] == "ada already plays for Aces."
    assert not Team.objects.exists()
    api.ok("delete", LEAGUE)


def test_captains_find_a_time_and_a_substitute_and_claim_a_no_show(api, time_machine):
    season = api.season(cycles=4, window_days=7)
    walls = [f"2027-03-{day} 19:00" for day in ("02", "09", "16", "23")]
    starts = [night["starts_at"] for night in season["rounds"]]
    assert starts == [f"{new_york(wall).astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" for wall in walls]
    found = api.all(f"{LEAGUE}fixtures/")
    assert [each["starts_at"] for each in found] == starts
    assert [each["round"] for each in api.all(f"{LEAGUE}fixtures/", round=2)] == [2]
    path = f"{LEAGUE}fixtures/{found[0]['id']}/"

    outside = {"times": ["2027-03-05T00:00:00Z"]}
    assert (
        "outside the window" in api.ada.refused(400, "post", f"{path}propose/", outside)["detail"]
    )
    first = api.ada.ok("post", f"{path}propose/", {"times": ["2027-02-27T15:00:00Z"]})
    assert [each["kind"] for each in api.ben.all("me/league-errands/")] == ["proposal"]
    assert Caller().get(path)["proposals"] == []
    stale = {"proposal": first["proposals"][0]["id"]}
    api.ada.refused(403, "post", f"{path}accept/", stale)
    counter = api.ben.ok("post", f"{path}propose/", {"times": ["2027-02-28T20:00:00+00:00"]})
    assert counter["starts_at"] == starts[0]
    assert api.ben.refused(409, "post", f"{path}accept/", stale)["code"] == "stale"
    agreed = api.ada.ok("post", f"{path}accept/", {"proposal": counter["proposals"][0]["id"]})
    assert (agreed["starts_at"], agreed["agreed"]) == ("2027-02-28T20:00:00Z", True)

    night = f"{LEAGUE}seasons/1/rounds/1/"
    api.ok("put", night, {"date": "2027-03-03", "time": "19:00"})
    assert api.get(path)["starts_at"] == agreed["starts_at"]
    gap = {"date": "2027-03-14", "time": "02:30"}
    assert api.refused(400, "post", f"{path}postpone/", gap)["code"] == "no_such_time"
    clash = api.refused(400, "post", f"{path}postpone/", {"starts_at": starts[1]})
    assert "has another fixture" in clash["detail"]

    al = next(each for each in api.all(f"{LEAGUE}teams/")[0]["players"] if each["name"] == "Al")
    seat = api.ada.ok("post", f"{path}seats/", {"player": al["id"]})
    take = f"{path}seats/{seat['id']}/accept/"
    quick, slow = Caller(make_player("quick")), Caller(make_player("slow"))
    quick.refused(403, "post", take)
    for caller in (quick, slow, api.ben):
        caller.ok("post", f"{LEAGUE}pool/join/")
    assert api.ben.refused(409, "post", take)["code"] == "not_eligible"
    assert quick.ok("post", take)["seat_requests"][0]["taken_by"]["name"] == "quick"
    assert slow.refused(409, "post", take)["code"] == "taken"

    assert api.ada.refused(409, "post", f"{path}no-show/")["code"] == "not_claimable"
    time_machine.move_to("2027-02-28T20:20:00Z", tick=False)
    [claim] = api.ada.ok("post", f"{path}no-show/", {"note": "We waited"})["claims"]
    assert [each["id"] for each in api.all(f"{LEAGUE}no-shows/")] == [found[0]["id"]]
    api.ok("post", f"{path}ruling/", {"claim": claim["id"], "uphold": True})
    rows = Caller().get(f"{LEAGUE}standings/")["divisions"][0]["rows"]
    assert [(row["entry"]["name"], row["wins"]) for row in rows] == [("Aces", 1), ("Bags", 0)]
    assert api.refused(409, "delete", f"{LEAGUE}seasons/1/")["code"] == "has_result"


def test_a_team_keeps_its_identity_as_its_squad_and_its_name_change(api):
    api.season()
    aces = f"{LEAGUE}teams/{api.all(f'{LEAGUE}teams/')[0]['id']}/"
    cy = Caller(make_player("cy"))
    api.ada.ok("post", f"{aces}squad/", {"username": "cy"})
    ids = {each["name"]: each["id"] for each in cy.ok("post", f"{aces}join/")["players"]}
    api.ada.ok("patch", aces, {"regulars": [ids["ada"], ids["cy"]], "captain": ids["cy"]})
    cy.ok("delete", f"{aces}squad/{ids['Al']}/")
    [fixture] = api.all(f"{LEAGUE}fixtures/")
    assert ["ada", "cy"] in [side["players"] for side in fixture["match"]["sides"]]
    close = f"{LEAGUE}seasons/1/close/"
    assert api.refused(409, "post", close)["code"] == "not_over"
    game = {"scores": [500 if side["name"] == "Aces" else 0 for side in fixture["match"]["sides"]]}
    api.ok("put", f"matches/{fixture['id']}/result/", {"games": [game]})

    cy.ok("patch", aces, {"name": "Deuces, Wild"})
    following = SPRING | {"name": "Summer", "first_night": "2027-06-01"}
    proposal = api.get(close)
    opened = api.ok("post", close, {"next": following | {"divisions": proposal["divisions"]}})
    assert (bool(opened["closed"]["closed_at"]), opened["next"]["number"]) == (True, 2)
    history = [(each["name"], each["champion"]) for each in api.all(f"{aces}history/")]
    assert history == [("Deuces, Wild", False), ("Aces", True)]
    assert api.get(f"{LEAGUE}standings/")["name"] == "Summer"
    assert (
        api.get(f"{LEAGUE}standings/", season="spring")["divisions"][0]["champion"]["name"]
        == "Aces"
    )
    api.ok("delete", f"{LEAGUE}seasons/2/")
    assert api.get(f"{LEAGUE}seasons/1/")["closed_at"] is None


def test_a_private_leagues_reserve_and_substitute_can_open_their_match(api):
    api.ok("patch", LEAGUE, {"visibility": "private"})
    api.season()
    [fixture], aces = api.all(f"{LEAGUE}fixtures/"), api.all(f"{LEAGUE}teams/")[0]
    reserve, stranger = Caller(make_player("cy")), Caller(make_player("di"))
    api.ada.ok("post", f"{LEAGUE}teams/{aces['id']}/squad/", {"username": "cy"})
    reserve.ok("post", f"{LEAGUE}teams/{aces['id']}/join/")
    match = f"matches/{fixture['id']}/"
    assert reserve.get(match)["id"] == fixture["id"]
    stranger.refused(404, "get", match)
    swap = {"replaced": aces["players"][1]["id"], "player": {"username": "di"}}
    api.ok("post", f"{match}substitute/", swap)
    assert stranger.get(match)["id"] == fixture["id"]


def test_a_private_leagues_calendar_gets_a_new_key(api, client):
    old = api.ok("patch", LEAGUE, {"visibility": "private"})["calendar_path"]
    assert client.get(old).status_code == 200
    new = api.ok("post", f"{LEAGUE}calendar-key/")["calendar_path"]
    assert (client.get(old).status_code, client.get(new).status_code) == (404, 200)


def test_a_leagues_standings_are_polled_and_an_etag_opens_no_private_league(api):
    api.season()
    path, stranger = f"{LEAGUE}standings/", Caller()
    seen = {"If-None-Match": stranger.send("get", path)["ETag"]}
    assert stranger.send("get", path, headers=seen).status_code == 304
    api.ok("patch", LEAGUE, {"visibility": "private"})
    stranger.refused(404, "get", path, headers=seen)
