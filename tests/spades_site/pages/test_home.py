from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.events import Event, make_organizer, make_player, scores, work
from tests.leagues import Weekly, new_york, person
from tests.spades_site.pages.tournament_pages import player_of, stamp_in, visitor, words
from tournaments.events.partners import add_waiting_player, pair_at_random
from tournaments.events.people import Who
from tournaments.events.plans import StageSpec
from tournaments.events.tournaments import create_tournament
from tournaments.matches.results import enter_result
from tournaments.matches.substitutes import substitute_for_match

pytestmark = pytest.mark.django_db


def home(client):
    return words(client.get("/").text)


def test_an_empty_site_offers_a_game_at_once():
    html = visitor().get("/").text
    assert "No events yet" in html
    assert '<form method="post" action="/play/">' in html
    assert "Organize an event" in home(visitor(make_organizer()))


def test_visitors_see_public_events_only():
    Event("round_robin", name="Running Cup")
    Event("single_elimination", 2, name="Finished Cup").play()
    Event("round_robin", name="Hidden draft", start=False)
    Event("round_robin", name="Hidden link", visibility="unlisted")
    Event("round_robin", name="Hidden party", visibility="private")
    text = home(visitor())
    assert "Running Cup Round robin At real tables · 4 entries" in text
    assert "Champion: A" in text.split("Finished Cup")[1]
    assert "Hidden" not in text + visitor().get("/events/").text


def test_players_who_wait_for_a_partner_are_counted_on_tiles_and_headings():
    by = make_organizer()
    event = create_tournament(
        club=by.club, name="Mixer", stages=[StageSpec("swiss")], status="open", by=by
    )
    for name in ("Ada", "Ben", "Cy"):
        add_waiting_player(event, Who(name=name), by)
    client, paths = visitor(by), ("/", event.get_absolute_url(), "/admin/")
    for path in paths:
        text = words(client.get(path).text)
        assert ("3 players waiting for a partner" in text, "0 entries" in text) == (True, False)
    pair_at_random(tournament=event, by=by)
    for path in paths:
        assert "1 entry · 1 player waiting for a partner" in words(client.get(path).text)


def test_more_events_than_fit_are_on_a_list_of_their_own():
    organizer = make_organizer()
    for number in range(7):
        Event("round_robin", 2, name=f"Night {number}", organizer=organizer)
    text = home(visitor())
    assert "See all" in text
    assert "Night 0" not in text
    assert "Night 0" in visitor().get("/events/?status=running").text


def test_my_next_match_comes_first_with_a_button_to_its_table():
    event = Event("single_elimination", name="Cup", venue="online")
    html = player_of(event, "A").get("/").text
    assert "Your next match Against D Event Cup Round Semi-final Table 1 Partner A 2" in words(html)
    assert f'href="/games/{event.card("A").open_game.id}/">Go to the table' in html


def test_a_match_with_a_time_counts_down_and_says_why_there_is_no_table():
    later = timezone.now() + timedelta(hours=2)
    event = Event("single_elimination", venue="online", starts_at=later)
    html = player_of(event, "A").get("/").text
    assert f'datetime="{later.isoformat()}" data-countdown' in html
    assert "The table opens at the start time" in html
    assert "/games/" not in html


def test_a_winner_is_told_what_the_next_match_waits_for_and_a_loser_has_none():
    event = Event("single_elimination")
    event.beat("A", "D")
    text = home(player_of(event, "A"))
    assert "Against Winner of match 2" in text
    assert "Waiting for an earlier match to decide who you play." in text
    assert "No match is waiting for you" in home(player_of(event, "D"))


def test_a_reported_result_waits_on_the_other_side():
    event = Event("single_elimination", 2)
    enter_result(match=event.match(), claim=scores([500, 300]), by=event.entry("A").players[0])
    assert "waiting for the other side" in home(player_of(event, "A"))
    assert "reported: A won, 500–300. Check the result" in home(player_of(event, "B"))


def test_an_overdue_fixture_stays_on_the_page_after_the_next_one(time_machine):
    time_machine.move_to(new_york("2027-02-20 12:00"), tick=False)
    weekly = Weekly("ABCD", first_night=new_york("2027-03-16").date())
    time_machine.move_to(new_york("2027-03-18 12:00"), tick=False)
    work()
    ahead, overdue = home(visitor(person("A 1"))).split("Also waiting for you")
    assert "Your next match" in ahead
    assert "Round 2" in ahead
    assert "Its time has passed with no result" in overdue
    assert weekly.fixture("A", 1).match.title in overdue
    reporter, match = person("A 1"), weekly.fixture("A", 1).match
    enter_result(match=match, claim=scores([500, 300]), by=reporter)
    assert "waiting for the other side" in home(visitor(reporter))


def test_a_substitute_gets_the_match_and_the_player_replaced_does_not():
    event, substitute = Event("single_elimination", 2), make_player("sam")
    replaced, who = event.entry("A").players[0], Who(username="sam")
    substitute_for_match(match=event.match(), replaced=replaced, who=who, by=event.organizer)
    assert "Against B" in home(visitor(substitute))
    assert "No match is waiting for you" in home(visitor(replaced))


def test_an_open_practice_game_can_be_carried_on():
    client = visitor()
    table = client.post("/play/")["Location"]
    assert f'href="{table}">Carry on' in client.get("/").text


def test_only_a_player_with_no_password_is_asked_to_set_one():
    assert "Set a password" in home(player_of(Event("round_robin"), "A"))
    assert "Set a password" not in home(visitor(make_player()))


def test_a_poll_is_empty_until_one_of_my_events_changes():
    mine, other = Event("round_robin"), Event("round_robin")
    client = player_of(mine, "A")
    seen = stamp_in(client.get("/").text)
    other.beat("A", "B")
    assert client.get("/", headers=seen).status_code == 204
    mine.play(1)
    work()
    assert client.get("/", headers=seen).status_code == 200


def test_queries_grow_with_neither_the_field_nor_the_events():
    def queries(entries):
        client = player_of(Event("round_robin", entries), "A")
        with CaptureQueriesContext(connection) as captured:
            client.get("/")
        return len(captured)

    assert queries(4) == queries(16) == queries(8)


def test_a_division_is_in_season_and_not_live(time_machine):
    time_machine.move_to(new_york("2027-02-20 12:00"), tick=False)
    Weekly("ABCD", first_night=new_york("2027-03-16").date())
    page = home(visitor(person("A 1")))
    assert "In season" in page
    assert "Live" not in page
