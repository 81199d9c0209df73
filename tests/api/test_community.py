"""Who may call each route of clubs, chat and moderation, and what the routes answer."""

import json

import pytest
from django.db import transaction
from django.urls import reverse

from api import community
from tests.api.clients import Caller
from tests.api.test_bad_bodies import spoilt
from tests.clubs import Hangout
from tests.events import make_organizer, make_player
from tournaments.community.chat import say
from tournaments.community.open_tables import open_club_table
from tournaments.community.reports import file_report
from tournaments.community.rooms import find_room
from tournaments.community.wanted import post_wanted

pytestmark = pytest.mark.django_db

OK = "ok"
ANYONE = [OK] * 6
SIGNED_IN = [401, OK, OK, OK, OK, OK]
MEMBERS = [401, 403, OK, OK, 403, OK]
AUTHOR_OR_STAFF = [401, 403, 403, OK, 403, OK]
STAFF = [401, 404, 404, 404, 404, OK]
# The answers to: a stranger, an outsider, a member, the member who has a table and a post,
# another club's organizer, and this club's.
EXPECTED = {
    "get clubs": ANYONE,
    "get club": ANYONE,
    "get leaderboard": ANYONE,
    "get club-tables": ANYONE,
    "get wanted": ANYONE,
    "put membership": SIGNED_IN,
    "delete membership": [401, OK, OK, OK, OK, 409],
    "post club-tables": [401, 403, OK, 409, 403, OK],
    "delete club-table": AUTHOR_OR_STAFF,
    "post wanted": MEMBERS,
    "delete one-wanted": AUTHOR_OR_STAFF,
    "post wanted-answers": [401, 403, OK, 400, 403, OK],
    "get club-chat": SIGNED_IN,
    "post club-chat": MEMBERS,
    "post club-chat-mutes": SIGNED_IN,
    "post club-chat-reports": SIGNED_IN,
    "get game-chat": SIGNED_IN,
    "post game-chat": [401, 403, 403, OK, 403, 403],
    "post game-chat-mutes": [401, OK, OK, 400, OK, OK],
    "post game-chat-reports": [401, OK, OK, 400, OK, OK],
    "get own-mutes": SIGNED_IN,
    "delete own-mute": SIGNED_IN,
    "get own-sanctions": SIGNED_IN,
    "get reports": SIGNED_IN,
    "get sanctions": SIGNED_IN,
    "get shared-seats": SIGNED_IN,
    "get report": STAFF,
    "post report-dismiss": STAFF,
    "post report-sanction": STAFF,
    "delete message": STAFF,
    "post sanction-lift": STAFF,
    "post club-sanctions": [401, 403, 403, 403, 403, OK],
}
ROUTES = {route.name: route for route in community.urlpatterns}


class World(Hangout):
    """Ada has a table and a post. A third member has been rude, reported and muted."""

    def __init__(self):
        super().__init__()
        self.rude = self.member()
        self.game = open_club_table(club=self.club, preset="standard", by=self.ada).game
        at_table = say(room=find_room(self.ada, game_id=self.game.pk), by=self.ada, text="Hi")
        message = self.say(self.rude, "Rude")
        self.ids = {
            "wanted": post_wanted(club=self.club, kind="partner", by=self.ada).pk,
            "mute": self.rude.pk,
            "report": file_report(room=self.room, by=self.ada, message_id=message.pk).pk,
            "message": message.pk,
            "sanction": self.sanction(self.rude, "mute").pk,
        }
        ruling = {"kind": "suspend", "reason": "Rude", "hours": 2}
        self.bodies = {
            "club-tables": {"preset": "whiz"},
            "wanted": {"kind": "substitute", "note": "Friday"},
            "wanted-answers": {"note": "Me"},
            "club-chat": {"text": "Hello"},
            "game-chat": {"phrase": "hello"},
            "club-chat-mutes": {"player": self.rude.pk},
            "game-chat-mutes": {"player": self.ada.pk},
            "club-chat-reports": {"player": self.rude.pk, "reason": "Rude"},
            "game-chat-reports": {"message": at_table.pk},
            "report-sanction": ruling,
            "club-sanctions": ruling | {"player": self.rude.pk},
        }

    def status(self, caller, call, text=None, **address):
        """Whatever the call changes is taken back."""
        method, name = call.split()
        pk = next((pk for word, pk in self.ids.items() if word in name), None)
        known = {"slug": self.club.slug, "game_id": self.game.pk, "id": pk} | address
        kwargs = {key: known[key] for key in ROUTES[name].pattern.converters}
        path = reverse(f"api:{name}", kwargs=kwargs).removeprefix("/api/v1/")
        body = self.bodies.get(name) if method == "post" else None
        options = {"content_type": "application/json"} if text else {}
        with transaction.atomic():
            status = caller.send(method, path, text or body, **options).status_code
            transaction.set_rollback(True)
        return OK if status < 300 else status


@pytest.fixture
def world():
    return World()


def test_who_may_call_every_route(world):
    people = (None, make_player(), world.ben, world.ada, make_organizer(), world.organizer)
    callers = [Caller(person) for person in people]
    calls = [
        f"{method} {name}"
        for name, route in ROUTES.items()
        for method in ("get", "post", "put", "patch", "delete")
        if hasattr(route.callback.cls, method)
    ]
    assert {call: [world.status(each, call) for each in callers] for call in calls} == EXPECTED


def test_a_read_only_token_changes_nothing(world):
    reader = Caller(world.organizer, can_write=False)
    for call in EXPECTED:
        assert world.status(reader, call) == (OK if call.startswith("get") else 403), call


def test_no_body_or_number_causes_a_fault(world):
    staff = Caller(world.organizer)
    for name, body in world.bodies.items():
        assert world.status(staff, f"post {name}", json.dumps(body | {"extra": 1})) == 400
        for text in spoilt(body):
            assert world.status(staff, f"post {name}", text) in (OK, 400, 403, 404), (name, text)
    for call in EXPECTED:
        assert world.status(staff, call, id=10**30, slug="none") in (OK, 400, 403, 404), call


def test_the_staffs_lists_are_empty_for_anyone_else(world):
    for path in ("reports/", "sanctions/"):
        people = (world.organizer, world.ada, world.rude, make_organizer())
        assert [len(Caller(person).all(path)) for person in people] == [1, 0, 0, 0]


def test_from_a_message_to_a_suspension_that_the_player_can_read():
    hangout = Hangout()
    ada, ben, staff = (Caller(each) for each in (hangout.ada, hangout.ben, hangout.organizer))
    club = f"clubs/{hangout.club.slug}/"
    table = ada.ok("post", f"{club}tables/", {})
    message = ben.ok("post", f"{club}chat/", {"text": "Rude"})
    assert ada.get(f"{club}chat/")["messages"] == [message]

    report = ada.ok("post", f"{club}chat/reports/", {"message": message["id"]})["id"]
    assert [line["text"] for line in staff.get(f"reports/{report}/")["chat"]] == ["Rude"]
    ruling = {"kind": "suspend", "hours": 24, "reason": "Insults"}
    sanction = staff.ok("post", f"reports/{report}/sanction/", ruling)
    assert staff.all("reports/") == []
    (told,) = ben.all("me/sanctions/")
    assert (told["reason"], told["until"]) == ("Insults", sanction["until"])
    assert ben.refused(403, "post", f"games/{table['game']}/sit/", {})["code"] == "suspended"

    staff.ok("post", f"sanctions/{sanction['id']}/lift/")
    ben.ok("post", f"games/{table['game']}/sit/", {})
    assert ada.all(f"{club}tables/")[0]["seated"] == [hangout.ada.name, hangout.ben.name]
