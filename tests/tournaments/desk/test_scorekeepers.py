"""Limits on a scorekeeper that turn on the state of play, which a walk of the routes cannot see."""

import re

import pytest

from gameplay.refusals import Forbidden
from tests.events import Event, make_player, scores
from tests.hall import HAND
from tests.match_day import OnlineEvent
from tests.tournaments.desk.setup_pages import press, signed_in, text_of, url
from tournaments.events.people import Who
from tournaments.hall.access import Scorer
from tournaments.hall.pad import Game
from tournaments.hall.scorecards import write_games
from tournaments.matches.field import add_walk_in, let_in
from tournaments.matches.results import enter_result
from tournaments.players.clubs import add_organizer
from tournaments.players.roles import Role

pytestmark = pytest.mark.django_db


def scorekeeper_of(event):
    keeper = make_player()
    add_organizer(club=event.organizer.club, player=keeper, role=Role.SCOREKEEPER)
    return keeper


def test_a_first_result_stands_but_cannot_be_corrected():
    event = Event("round_robin")
    keeper, match = scorekeeper_of(event), event.cards(called=True)[0].match
    enter_result(match=match, claim=scores([500, 300]), by=keeper)
    with pytest.raises(Forbidden, match="only a director can correct"):
        enter_result(match=match, claim=scores([300, 500]), by=keeper)
    with pytest.raises(Forbidden, match="owners and directors"):
        write_games(match_id=match.pk, scorer=Scorer(keeper), version=0, games=[Game(hands=[HAND])])
    assert [side.place for side in event.card(pk=match.pk).sides] == [1, 2]
    page = signed_in(keeper).get(url("desk_match", event.tournament, match))
    assert (page.context["form"], page.context["actions"]) == (None, [])


def test_an_online_match_is_not_theirs_to_decide():
    event = OnlineEvent()
    with pytest.raises(Forbidden):
        enter_result(match=event.match("A"), claim=scores([5, 3]), by=scorekeeper_of(event))


def test_they_add_a_walk_in_but_no_contact_details_and_let_nobody_off_the_wait_list():
    event = Event("swiss", 2, start=False)
    keeper, tournament = scorekeeper_of(event), event.tournament
    door = signed_in(keeper).get(url("desk_door", tournament))
    assert "checked in Ann & Bo" in text_of(press(door, "Add and check", first="Ann", second="Bo"))
    with pytest.raises(Forbidden):
        add_walk_in(tournament=tournament, people=[Who(name="Cy", phone="555")], by=keeper)
    with pytest.raises(Forbidden):
        let_in(tournament=tournament, player=event.entry("A").players[0], by=keeper)


def test_what_they_may_not_do_is_refused_with_a_sentence():
    event = Event("round_robin")
    client, tournament = signed_in(scorekeeper_of(event)), event.tournament
    moving = {"action": "table", "number": 9}
    for page in (
        client.get(url("desk_settings", tournament)),
        client.get(url("players_membership_changelist")),
        client.post(url("desk_match", tournament, event.match("A")), moving),
    ):
        assert page.status_code == 403
        assert "Only the club's owners and directors can do that." in text_of(page)


@pytest.mark.parametrize(
    "build",
    [lambda: Event("swiss", start=False), lambda: Event("single_elimination"), OnlineEvent],
    ids=["being set up", "at real tables", "online"],
)
def test_no_page_offers_them_a_link_or_a_form_that_is_refused(build):
    client = signed_in(scorekeeper_of(build()))
    to_open, opened = [("/admin/", "")], set()
    while to_open:
        address, found_on = to_open.pop()
        if address not in opened:
            opened.add(address)
            page = client.get(address, follow=True)
            assert page.status_code in (200, 405), (address, found_on)
            tags = re.findall(r"<(?:a|form|button) [^>]*>", page.text)
            shown = " ".join(tag for tag in tags if not tag.endswith(" hidden>"))
            to_open += [(each, address) for each in re.findall(r'"(/admin/[^"?#]*)', shown)]
    assert len(opened) > 10
