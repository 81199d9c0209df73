import pytest

from tests.events import make_organizer, make_player, work
from tests.match_day import TERMS, OnlineEvent
from tournaments.matches.calls import call_director
from tournaments.matches.online.settings import settings_of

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


def test_another_clubs_organizer_can_do_none_of_it(event, client):
    client.force_login(make_organizer())
    paths = [f"{event.admin}{each}/" for each in ("settings/online", "desk/pause", "desk/resume")]
    assert {client.post(path).status_code for path in (*paths, f"{event.match_page}call/")} == {404}
