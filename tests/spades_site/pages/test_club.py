"""The club's pages and the staff's, through every route."""

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from spades_site.pages.club import urls as club_urls
from tests.clubs import Hangout, sit_down
from tests.events import make_organizer, make_player
from tests.gameplay.games.tables import play_out
from tournaments.community.open_tables import open_club_table
from tournaments.community.reports import file_report
from tournaments.community.rooms import find_room
from tournaments.community.wanted import answer_wanted, post_wanted
from tournaments.desk.moderation import urls as moderation_urls

pytestmark = pytest.mark.django_db

IN, DONE = "sign in", 302
MARKUP = "<img src=x onerror=alert(1)>"
STAFF_PAGE = [IN, IN, IN, IN, 404, 200]
STAFF_ACTION = [IN, IN, IN, IN, 404, DONE]
STAFF_LIST = [IN, IN, IN, IN, 200, 200]
# The answers to: a stranger, an outsider, a member, the member who has a table and a post,
# another club's organizer, and this club's.
EXPECTED = {
    "get clubs": [200] * 6,
    "get club": [200] * 6,
    "get club-tables": [200] * 6,
    "post club-join": [IN, *[DONE] * 5],
    "post club-leave": [IN, DONE, DONE, DONE, DONE, 409],
    "post club-open-table": [IN, 403, DONE, 409, 403, DONE],
    "post club-close-table": [IN, 403, 403, DONE, 403, DONE],
    "post club-post-wanted": [IN, 403, DONE, DONE, 403, DONE],
    "post club-answer-wanted": [IN, 403, DONE, 400, 403, DONE],
    "post club-close-wanted": [IN, 403, 403, DONE, 403, DONE],
    "get moderation_reports": STAFF_LIST,
    "get moderation_sanctions": STAFF_LIST,
    "get moderation_shared_seats": STAFF_LIST,
    "get moderation_report": STAFF_PAGE,
    "post moderation_report": STAFF_ACTION,
    "post moderation_report_dismiss": STAFF_ACTION,
    "post moderation_report_remove": STAFF_ACTION,
    "get moderation_sanction_impose": STAFF_PAGE,
    "post moderation_sanction_impose": STAFF_ACTION,
    "post moderation_sanction_lift": STAFF_ACTION,
}
ROUTES = {route.name: route for route in club_urls.urlpatterns + moderation_urls.urlpatterns}


def browser_of(player):
    browser = Client()
    if player:
        browser.force_login(player)
    return browser


class World(Hangout):
    """Ada has a table and a post. A third member has been rude, reported and muted."""

    def __init__(self):
        super().__init__()
        self.page = f"/c/{self.club.slug}/"
        self.rude = self.member()
        for player in (self.ada, self.rude):
            player.name = MARKUP
            player.save()
        self.game = open_club_table(club=self.club, preset="standard", by=self.ada).game
        message = self.say(self.rude, MARKUP)
        report = file_report(room=self.room, by=self.ada, message_id=message.pk, reason=MARKUP)
        self.ids = {
            "wanted": post_wanted(club=self.club, kind="partner", note=MARKUP, by=self.ada).pk,
            "report": report.pk,
            "sanction": self.sanction(self.rude, "mute").pk,
        }
        self.known = {"slug": self.club.slug, "game_id": self.game.pk}
        self.known |= {"message_id": message.pk, "player_id": self.rude.pk}

    def address(self, name):
        pk = next((pk for word, pk in self.ids.items() if word in name), None)
        kwargs = {key: self.known.get(key, pk) for key in ROUTES[name].pattern.converters}
        return reverse(f"admin:{name}" if "moderation" in name else name, kwargs=kwargs)

    def outcome(self, browser, call):
        """Whatever the call changes is taken back."""
        method, name = call.split()
        form = {"kind": "substitute" if "wanted" in name else "ban", "reason": "Rude", "hours": 24}
        with transaction.atomic():
            answer = getattr(browser, method)(self.address(name), form)
            transaction.set_rollback(True)
        assert MARKUP not in answer.text
        return IN if "?next=" in answer.get("Location", "") else answer.status_code


@pytest.fixture
def world():
    return World()


def test_who_may_use_every_route_and_that_text_stays_text(world):
    assert {call.split()[1] for call in EXPECTED} == ROUTES.keys()
    people = (None, make_player(), world.ben, world.ada, make_organizer(), world.organizer)
    browsers = [browser_of(person) for person in people]
    assert {call: [world.outcome(each, call) for each in browsers] for call in EXPECTED} == EXPECTED


def test_opening_an_actions_address_does_nothing(world):
    staff = browser_of(world.organizer)
    for method, name in map(str.split, EXPECTED):
        if method == "post" and f"get {name}" not in EXPECTED:
            assert staff.get(world.address(name)).status_code == 405


def test_another_clubs_staff_see_none_of_its_reports_sanctions_or_players(world):
    search = f"?club={world.club.slug}&q=img"
    for staff, shown in ((world.organizer, True), (make_organizer(), False)):
        for name in ("moderation_reports", "moderation_sanctions"):
            assert ("onerror" in browser_of(staff).get(world.address(name) + search).text) == shown


def test_a_refused_post_says_why_and_keeps_its_note(world):
    form = {"kind": "partner", "note": "Tuesdays", "event": "no\0such"}
    answer = browser_of(world.ben).post(world.address("club-post-wanted"), form)
    assert answer.status_code == 400
    assert "that is open or in play" in answer.text
    assert 'value="Tuesdays"' in answer.text


def test_a_suspended_player_is_told_and_gets_no_open_seat(world):
    world.sanction(world.ben, "suspend", 24)
    browser = browser_of(world.ben)
    refused = browser.post(f"/games/{world.game.pk}/join/", follow=True)
    for page in (refused, browser.get(world.page), browser.get("/")):
        assert "You are suspended from" in page.text
    assert not world.game.seats.filter(player=world.ben).exists()


def test_a_report_from_a_finished_match_links_to_its_replay(world):
    game, players = world.online_match()
    sit_down(game, players)
    play_out(game, players)
    room = find_room(players[0], game_id=game.pk)
    report = file_report(room=room, by=players[0], player_id=players[1].pk, reason="Signals")
    page = browser_of(world.organizer).get(reverse("admin:moderation_report", args=[report.pk]))
    assert f'href="{reverse("replay", args=[game.pk])}"' in page.text


def test_the_page_takes_no_more_queries_as_the_club_grows(world):
    browser = browser_of(world.ada)

    def queries_after_growing_by(entries):
        event = world.event(entries=entries)
        event.play()
        coming = world.event(start=False, status="open").tournament
        for _ in range(entries):
            member = world.member()
            open_club_table(club=world.club, preset="solo", by=member)
            post = post_wanted(club=world.club, kind="partner", event=coming.slug, by=member)
            answer_wanted(post=post, by=world.ada)
        with CaptureQueriesContext(connection) as queries:
            assert event.tournament.name in browser.get(world.page).text
        return len(queries)

    assert queries_after_growing_by(2) == queries_after_growing_by(6)
