"""Case 14: a player is due in two events at the same time."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.api.clients import Caller
from tests.events import make_player, work
from tests.match_day import ABSENCE, GRACE, Clock, OnlineEvent
from tournaments.events.entries import Team
from tournaments.events.people import Who
from tournaments.matches.field import enter_teams
from tournaments.matches.online import directing

pytestmark = pytest.mark.django_db

ADAS = {"name": "Ada's", "players": [{"username": "ada"}, {"bot": "easy"}]}


@pytest.fixture(autouse=True)
def ada(db):
    return make_player("ada")


def in_days(days, hours=0):
    return timezone.now().replace(microsecond=0) + timedelta(days=days, hours=hours)


def with_ada(**settings):
    event = OnlineEvent(entries=["X"], start=False, status="open", **settings)
    team = Team([Who(username="ada"), Who(bot="easy")], "Ada's")
    enter_teams(tournament=event.tournament, teams=[team], by=event.organizer)
    return event


def test_entering_them_warns_in_the_api_and_the_admin(client):
    with_ada(name="Friday Cup", starts_at=in_days(1))
    event = OnlineEvent(entries=["X"], start=False, starts_at=in_days(1, 1))
    answer = Caller(event.organizer).ok(
        "post", f"tournaments/{event.tournament.slug}/entries/", ADAS
    )
    [warning] = answer["warnings"]
    assert warning.startswith("ada is due here on")
    assert "in Friday Cup" in warning
    client.force_login(event.organizer)
    assert warning in client.get(f"/admin/tournaments/{event.tournament.pk}/entries/").text


def test_moving_the_start_warns_without_naming_another_clubs_private_event(client):
    with_ada(name="Secret Cup", visibility="private", starts_at=in_days(1))
    event = with_ada(starts_at=in_days(2))
    organizer, path = Caller(event.organizer), f"tournaments/{event.tournament.slug}/"
    assert "warnings" not in organizer.ok("patch", path, {"starts_at": in_days(1, 3)})
    [warning] = organizer.ok("patch", path, {"starts_at": in_days(1, 2)})["warnings"]
    [clash] = organizer.all(f"{path}clashes/")
    assert (clash["text"], clash["other"]) == (warning, None)
    client.force_login(event.organizer)
    page = client.get(f"/admin/tournaments/{event.tournament.pk}/settings/").text
    assert "in another event" in page
    assert "secret" not in (page + warning).lower()


def test_timing_a_match_or_a_round_warns():
    with_ada(starts_at=in_days(1))
    event = with_ada()
    event.start()
    organizer, match = Caller(event.organizer), event.match("X")
    for path in (f"matches/{match.pk}/", f"rounds/{match.round_id}/"):
        assert len(organizer.ok("patch", path, {"starts_at": in_days(1, 1)})["warnings"]) == 1
        assert "warnings" not in organizer.ok("patch", path, {"starts_at": in_days(3)})


def test_they_are_never_seated_twice_and_waiting_for_them_is_no_no_show(ada, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    clock = Clock(time_machine)
    first, second = with_ada(), with_ada(terms={"no_show": "forfeit"})
    first.start()
    first.sit_everyone()
    second.start()
    clock.passes(2 * (GRACE + ABSENCE))
    assert (second.card("X").games, second.card("X").result) == ([], None)
    directing.award_game(match=first.match("X"), winner=0, by=first.organizer)
    work()
    clock.passes(GRACE - 1)
    second.sit_everyone()
    assert second.game("X").status == "playing"
    assert ada.appearances.filter(live=True).count() == 1
