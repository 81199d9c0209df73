import re
from functools import partial

import pytest
from django.utils import timezone

from tests.events import make_organizer, make_player, work
from tests.match_day import TERMS, OnlineEvent
from tournaments.matches.calls import call_director
from tournaments.matches.online.directing import award_game, pause_table, restart_game
from tournaments.matches.online.settings import settings_of
from tournaments.matches.stand_ins import seat_bots_for_absent

pytestmark = pytest.mark.django_db


@pytest.fixture
def event(client):
    event = OnlineEvent()
    client.force_login(event.organizer)
    event.admin = f"/admin/tournaments/{event.tournament.pk}/"
    event.match_page = f"{event.admin}matches/{event.match('A').pk}/"
    return event


def test_the_settings_tab_saves_online_play_and_shows_what_is_wrong(event, client):
    assert "Minutes of grace" in client.get(f"{event.admin}settings/").text
    typed = {**TERMS, "bank_seconds": 0, "no_show": "substitute"}
    page = client.post(f"{event.admin}settings/online/", typed | {"turn_seconds": 1})
    assert "greater than or equal to 5" in page.text
    assert settings_of(event.tournament).no_show == "bot"
    client.post(f"{event.admin}settings/online/", typed)
    assert settings_of(event.tournament).no_show == "substitute"


def test_a_call_needs_attention_until_it_is_answered(event, client):
    call_director(match=event.match("A"), by=event.player("A 1"), reason="<b>Help</b>")
    assert "&lt;b&gt;Help" in client.get(f"{event.admin}desk/").text
    assert "Director called" not in client.post(f"{event.match_page}call/", follow=True).text


def test_the_desk_pauses_and_resumes_every_table(event, client):
    assert "The event is paused" in client.post(f"{event.admin}desk/pause/", follow=True).text
    assert event.game("A").paused
    client.post(f"{event.admin}desk/resume/")
    assert not event.game("A").paused


def test_a_matchs_page_rules_on_its_game(event, client):
    def do(action, **fields):
        assert client.post(event.match_page, {"action": action, **fields}).status_code == 302
        work()
        return client.get(event.match_page).text

    make_player("sam")
    event.sit_everyone()
    ada = event.player("A 1").pk
    assert "This table is paused" in do("pause", reason="Wait")
    assert "This table is paused" not in do("resume")
    do("add-time", to=ada, minutes=2)
    assert event.game("A").log.last().data == {"seconds": 120}
    assert "when sam took the seat" in do("replace", replaced=ada, who="@sam")
    do("restart")
    assert event.game("A").status == "waiting"
    do("award", winner=1)
    assert event.champion == "B"


def test_a_substitute_with_no_account_gets_a_link_that_leads_to_the_seat(event, client):
    event.sit_everyone()
    fields = {"action": "replace", "replaced": event.player("A 1").pk, "who": "Nina"}
    page = client.post(event.match_page, fields, follow=True).text
    [link] = re.findall(r"/link/[\w-]+/", page)
    assert link in client.get(f"{event.admin}links/").text
    client.logout()
    client.post(link)
    assert str(event.game("A").pk) in client.get("/api/v1/me/table/").text


def test_the_desk_shows_each_tables_clock_its_pause_and_its_bots(client, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    event = OnlineEvent(rules={"ending": {"max_minutes": 20}})
    client.force_login(event.organizer)
    desk = f"/admin/tournaments/{event.tournament.pk}/desk/"
    event.sit_everyone(but=["B 2"])
    seat_bots_for_absent(tournament=event.tournament, match=None, by=event.organizer)
    time_machine.shift(5)
    page = client.get(desk).text
    assert "A bot is playing for: B 2" in page
    assert ">19:55<" in page
    assert ">Paused<" not in page
    pause_table(match=event.match("A"), by=event.organizer)
    time_machine.shift(60)
    page = client.get(desk).text
    assert ">19:55<" in page
    assert ">Paused<" in page


def test_the_table_numbers_the_games_of_a_series_and_skips_a_restarted_one(client):
    event = OnlineEvent([{"format": "single_elimination", "best_of": 3}])
    for rule, number in ((restart_game, 1), (partial(award_game, winner=0), 2)):
        rule(match=event.match("A"), by=event.organizer)
        work()
        assert f"Game {number}, best of 3" in client.get(f"/games/{event.game('A').pk}/").text


def test_another_clubs_organizer_can_do_none_of_it(event, client):
    client.force_login(make_organizer())
    paths = [f"{event.admin}{each}/" for each in ("settings/online", "desk/pause", "desk/resume")]
    assert {client.post(path).status_code for path in (*paths, f"{event.match_page}call/")} == {404}
