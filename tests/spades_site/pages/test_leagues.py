"""The public pages of leagues, and their calendar feeds."""

import icalendar
import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from spades_site.demo import ORGANIZER, PLAYER, demo_links
from tests.events import make_player, work
from tests.leagues import Weekly, names_in, new_york, person
from tournaments.leagues.leagues import update_league
from tournaments.leagues.models import League
from tournaments.leagues.moving import postpone
from tournaments.leagues.teams import quit_league, rename_team

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _february(time_machine):
    time_machine.move_to(new_york("2027-02-20 12:00"), tick=False)


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def said(client, path, **data):
    return client.post(path, data, follow=True).text


def test_captains_arrange_a_fixture_each_in_their_own_zone(time_machine):
    weekly = Weekly("AB", first_night=new_york("2027-03-16").date(), window_days=7)
    path, london = weekly.fixture("A", 1).get_absolute_url(), person("B 1")
    london.time_zone = "Europe/London"
    london.save()
    a, b = browser_of(person("A 1")), browser_of(london)
    ours, theirs = weekly.team("A").pk, weekly.team("B").pk

    def propose(client, first, zone="America/New_York"):
        return said(client, f"{path}propose/", first=first, zone=zone)

    assert "02:30 on 14 March 2027 does not exist" in propose(a, "2027-03-14T02:30")
    assert "Which of the two?" in propose(a, "2027-11-07T01:30")
    assert "is outside the window" in propose(a, "2027-03-20T19:00")
    assert "Mon 15 Mar 2027, 15:00 EDT" in propose(a, "2027-03-15T15:00")
    assert "A proposes a time for" in b.get("/").text
    assert "Mon 15 Mar 2027, 19:00 GMT" in b.get(path).text
    assert "A proposes" not in Client().get(path).text
    propose(b, "2027-03-15T21:00", "Europe/London")
    offer = weekly.fixture("A", 1).match.proposals.get()
    assert "Agreed" in said(a, f"{path}accept/", team=ours, proposal=offer.pk)
    assert weekly.fixture("A", 1).match.starts_at == new_york("2027-03-15 17:00")

    one = [person("A 1").pk]
    assert "Choose 2 of" in said(a, f"{path}line-up/", team=ours, players=one)
    assert "Choose one from the list" in said(a, f"{path}line-up/", team=ours, players="x")
    said(a, f"{path}line-up/", team=ours, players=[*one, person("A 3").pk])
    said(b, f"{path}ask/", team=theirs, player=person("B 2").pk)
    assert "B needs a player" in Client().get(weekly.league.get_absolute_url()).text
    spare, seat = browser_of(make_player("spare")), offer.match.seat_requests.get()
    assert "Join the pool and take the seat" in spare.get(path).text
    assert "spare plays in place of B 2" in said(spare, f"{path}take-seat/", seat=seat.pk, join="")
    playing = [[each.name for each in side.players] for side in weekly.fixture("A", 1).card.sides]
    assert sorted(playing) == [["A 1", "A 3"], ["B 1", "spare"]]

    assert "Claim that" not in a.get(path).text
    time_machine.move_to(new_york("2027-03-15 17:20"), tick=False)
    a.force_login(person("A 1"))
    assert "Claim that B did not come" in a.get(path).text
    assert "Waiting for a ruling" in said(a, f"{path}no-show/", team=ours, note="We waited")
    assert "A claims a no-show" in browser_of(weekly.organizer).get("/").text


def test_a_captain_runs_the_squad_and_names_stay_text():
    weekly = Weekly("AB")
    path, captain = weekly.team("A").get_absolute_url(), browser_of(person("A 1"))
    newcomer = make_player("cy")
    cy = browser_of(newcomer)
    assert "Nobody has the username" in said(captain, f"{path}add/", who="nobody")
    said(captain, f"{path}add/", who="@cy")
    assert "You are invited to play for A" in cy.get("/").text
    said(cy, f"{path}join/")
    said(captain, f"{path}regulars/", players=[person("A 1").pk, newcomer.pk])
    said(captain, f"{path}remove/", player=person("A 2").pk)
    said(captain, f"{path}captain/", player=newcomer.pk)
    assert "Only the team&#x27;s captain" in said(captain, f"{path}rename/", name="Mine")
    said(cy, f"{path}rename/", name="<b>Us</b>")
    team = weekly.team("<b>Us</b>")
    assert [each.name for each in team.players] == ["A 1", "A 3", "cy"]
    assert (team.captain, team.regulars) == (newcomer, [person("A 1"), newcomer])
    work()
    fixture = weekly.round(1)[0].get_absolute_url()
    for page in ("/", path, fixture, weekly.league.get_absolute_url()):
        text = cy.get(page).text
        assert ("&lt;b&gt;Us" in text, "<b>Us" in text) == (True, False)


def test_feeds_update_in_place_and_a_private_one_needs_its_key():
    weekly = Weekly("ABCD")
    by = weekly.organizer

    def events(path):
        calendar = icalendar.Calendar.from_ical(Client().get(path).content)
        return {str(event["uid"]): event for event in calendar.walk("VEVENT")}

    rename_team(team=weekly.team("A"), name="Deuces, Wild", by=by)
    feed = weekly.team("Deuces, Wild").calendar_path
    before = events(feed)
    assert (len(before), len(events(weekly.league.calendar_path))) == (3, 6)
    moved, dropped = weekly.fixture("Deuces, Wild", 1), weekly.fixture("Deuces, Wild", 2)
    postpone(fixture=moved, starts_at=new_york("2027-03-04 20:00"), by=by)
    quit_league(team=dropped.other_than(weekly.team("Deuces, Wild")), by=by)
    after = events(feed)
    event = after[f"match-{moved.id}@spadework"]
    assert after.keys() == before.keys()
    assert (event["dtstart"].dt, event["sequence"]) == (new_york("2027-03-04 20:00"), 1)
    assert str(event["summary"]) == " v ".join(names_in(moved))
    assert after[f"match-{dropped.id}@spadework"]["status"] == "CANCELLED"

    league = update_league(league=weekly.league, visibility="private", by=by)
    for path in (feed, f"{feed}?key=wrong", league.get_absolute_url(), moved.get_absolute_url()):
        assert Client().get(path).status_code == 404
    assert league.name not in Client().get("/leagues/").text
    assert len(events(league.calendar_path)) == 6
    assert league.calendar_path in browser_of(person("B 3")).get(league.get_absolute_url()).text

    old, settings = league.calendar_path, reverse("admin:league_settings", args=[league.slug])
    browser_of(person("B 3")).post(settings, {"do": "replace-key"})
    assert Client().get(old).status_code == 200
    page = browser_of(by).post(settings, {"do": "replace-key"}, follow=True)
    assert "Replace the calendar addresses" in page.text
    league.refresh_from_db()
    assert (Client().get(old).status_code, len(events(league.calendar_path))) == (404, 6)


def test_the_league_page_draws_its_lines_in_as_many_queries_for_any_size():
    def queries(*divisions):
        path = Weekly(*divisions).league.get_absolute_url()
        work()
        with CaptureQueriesContext(connection) as captured:
            page = Client().get(path)
        lines = (page.text.count("line promotion"), page.text.count("line relegation"))
        assert lines == (len(divisions) - 1,) * 2
        assert Client().get(path, headers={"X-Seen": page.context["stamp"]}).status_code == 204
        return len(captured)

    assert queries("AB", "CD") == queries("ABCD", "EFGH", "IJKL")


def test_the_demo_has_a_league_in_its_second_season():
    demo_links()
    visitor = browser_of(person(PLAYER))
    page = visitor.get(League.objects.get().get_absolute_url()).text
    assert all(words in page for words in ("Season 2", "Premier: won by", "needs a player"))
    assert "proposes a time" in visitor.get("/").text
    assert "Next fixture:" in visitor.get(f"/c/{League.objects.get().club.slug}/").text
    assert "data-unhurried" in visitor.get("/learn/").text
    assert person(PLAYER).memberships.get().email == "demo-player@example.org"
    assert "Demo League" in browser_of(person(ORGANIZER)).get("/admin/").text
