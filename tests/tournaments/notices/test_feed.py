import datetime as dt

import icalendar
import pytest
from django.test import Client
from django.urls import reverse

from tests.api.clients import Caller
from tests.events import Event, make_organizer, make_player, work
from tests.tournaments.desk.setup_pages import press, signed_in
from tournaments.circuit.ladders.challenges import accept_challenge, make_challenge
from tournaments.circuit.ladders.joining import add_climber
from tournaments.circuit.ladders.managing import create_ladder, update_ladder
from tournaments.events.entries import Team
from tournaments.events.people import Who
from tournaments.leagues.leagues import create_league
from tournaments.leagues.seasons import DivisionPlan, create_season
from tournaments.leagues.teams import TeamPlan
from tournaments.leagues.timetable import Terms
from tournaments.matches.arranging import schedule_match
from tournaments.matches.field import enter_teams
from tournaments.matches.models import Match
from tournaments.notices.choosing import replace_feed
from tournaments.players.links import replace_link

pytestmark = pytest.mark.django_db

US = "Deuces, Wild; <b>Us</b>"


def march(day, hour):
    return dt.datetime(2027, 3, day, hour, tzinfo=dt.UTC)


def read(address):
    answer = Client().get(address)
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    calendar = icalendar.Calendar.from_ical(answer.content)
    assert not any(part.errors for part in calendar.walk())
    return sorted(calendar.events, key=lambda event: event.start)


def test_a_feed_has_fixtures_challenges_and_events_which_update_in_place(time_machine):
    time_machine.move_to(march(1, 12))
    organizer, ada, ben = make_organizer(), make_player("ada"), make_player("ben")
    club, own, hers = organizer.club, {"by": organizer}, [Who(username="ada"), Who(name="Wanda")]
    league = create_league(club=club, name="Elm", time_zone="America/New_York", **own)
    teams = [TeamPlan(US, hers), TeamPlan("B", [Who(name="Bo"), Who(name="Cy")])]
    terms = Terms("Spring", dt.date(2027, 3, 9), dt.time(19), cycles=2)
    create_season(league=league, terms=terms, divisions=[DivisionPlan("One", teams)], **own)
    ladder = create_ladder(club=club, name="Hill", kind="players", **own)
    top = add_climber(ladder=ladder, players=hers[:1], **own)
    add_climber(ladder=ladder, players=[Who(username="ben")], **own)
    asked = make_challenge(ladder=ladder, defender_id=top.pk, starts_at=march(3, 20), by=ben)
    accept_challenge(challenge=asked, by=ada)
    cup = Event("swiss", 0, start=False, organizer=organizer, status="open", starts_at=march(5, 18))
    enter_teams(tournament=cup.tournament, teams=[Team(hers, "Us")], **own)
    work()

    address = Caller(ada).ok("post", "me/calendar/")["url"]
    before = read(address)
    # Seven in New York is an hour sooner once its clocks have gone forward.
    assert [e.start for e in before] == [march(3, 20), march(5, 18), march(10, 0), march(16, 23)]
    assert "Hill: Challenge 1" in before[0]["description"]
    assert before[1]["summary"] == cup.tournament.name
    assert set(before[2]["summary"].split(" v ")) == {US, "B"}
    assert {signed_in(ada).get(event["url"]).status_code for event in before} == {200}

    schedule_match(match=Match.objects.get(starts_at=march(10, 0)), starts_at=march(11, 1), **own)
    update_ladder(ladder=ladder, closed=True, **own)
    after = read(address)
    assert [e["uid"] for e in after] == [e["uid"] for e in before]
    assert [e["sequence"] for e in after] == [e["sequence"] for e in read(address)] == [1, 0, 1, 0]
    assert (after[0]["status"], after[2].start) == ("CANCELLED", march(11, 1))


def test_the_address_can_be_replaced_and_turned_off():
    ada = make_player()
    api, page = Caller(ada), signed_in(ada).get(reverse("account-calendar"))
    assert api.get("me/calendar/") == {"url": None}
    page = press(page, "Make my calendar")
    first = api.get("me/calendar/")["url"]
    assert first in page.text
    assert read(first) == []
    page = press(page, "Replace")
    second = api.get("me/calendar/")["url"]
    assert [Client().get(each).status_code for each in (first, second)] == [404, 200]
    press(page, "Turn it off")
    assert Client().get(second).status_code == 404


def test_replacing_a_private_link_closes_the_calendar_that_it_gave_away(client):
    event = Event("swiss", 1, start=False)
    ward = event.entry("A").players[0]
    address = replace_feed(player=ward).get_absolute_url()
    assert client.get(address).status_code == 200
    replace_link(club=event.organizer.club, player=ward, by=event.organizer)
    assert client.get(address).status_code == 404
