import pytest

from api import clashes, directing, online
from tests.api.clients import Caller
from tests.events import make_organizer, make_player
from tests.match_day import GRACE, Clock, OnlineEvent

pytestmark = pytest.mark.django_db

ROUTES = [*online.urlpatterns, *directing.urlpatterns, *clashes.urlpatterns]
FOR_VIEWERS = {("get", "online-settings"), ("get", "live-tables"), ("get", "table-state")}
FOR_ITS_PLAYERS = {("post", "director-call")}
OWN = ("my-table", "seat-offers", "take-seat")


def statuses(event, caller):
    ids = {"<slug:slug>": event.tournament.slug, "<int:id>": str(event.match("A").pk)}
    found = {}
    for route in (route for route in ROUTES if route.name not in OWN):
        path = str(route.pattern)
        for placeholder, value in ids.items():
            path = path.replace(placeholder, value)
        for method in ("get", "post", "patch", "delete"):
            if hasattr(route.callback.cls, method):
                found[method, route.name] = caller.send(method, path).status_code
    return found


def test_who_may_call_each_route():
    event = OnlineEvent(entries=4)
    for caller, allowed, refusal in [
        (Caller(), FOR_VIEWERS, 401),
        (Caller(make_organizer()), FOR_VIEWERS, 403),
        (Caller(event.player("B 1")), FOR_VIEWERS, 403),
        (Caller(event.player("A 1")), FOR_VIEWERS | FOR_ITS_PLAYERS, 403),
    ]:
        found = statuses(event, caller)
        assert found == {call: 200 if call in allowed else refusal for call in found}
    for path in ("me/table/", "seat-offers/"):
        Caller().refused(401, "get", path)


def test_a_private_event_has_no_routes_for_outsiders():
    event = OnlineEvent(visibility="private")
    assert set(statuses(event, Caller(make_player())).values()) == {404}


def test_settings_have_defaults_refuse_bad_values_and_reach_the_next_game():
    event = OnlineEvent(start=False)
    event.tournament.online_settings.delete()
    organizer, path = Caller(event.organizer), f"tournaments/{event.tournament.slug}/online/"
    usual = organizer.get(path)
    assert (usual["stand_in"], usual["no_show"], usual["turn_seconds"]) == ("standard", "bot", 30)
    for bad in ({"turn_seconds": 4}, {"stand_in": "genius"}, {"grace_minutes": 0}, {"no_show": 1}):
        refusal = organizer.refused(400, "patch", path, {"bank_seconds": 1, **bad})
        assert refusal["fields"].keys() == bad.keys()
    assert organizer.ok("patch", path, usual) == usual
    changed = organizer.ok("patch", path, {"turn_seconds": 45, "stand_in": "easy"})
    assert changed["in_words"][0] == (
        "You have 45 seconds for each turn, and a bank of 2 minutes for each game."
    )
    event.start()
    assert (event.game("A").turn_seconds, event.game("A").stand_in_level) == (45, "easy")


def test_a_director_runs_a_table():
    event = OnlineEvent()
    ada, organizer = Caller(event.player("A 1")), Caller(event.organizer)
    path, whole = f"matches/{event.match('A').pk}/", f"tournaments/{event.tournament.slug}/"
    first = ada.get("me/table/")["table"]["game"]
    ada.ok("post", f"{path}call/", {"reason": "Help"})
    assert [call["reason"] for call in organizer.all(f"{whole}calls/")] == ["Help"]
    organizer.ok("delete", f"{path}call/")
    state = organizer.ok("post", f"{path}pause/", {"reason": "Wait"})
    assert (state["paused"], state["director_called"], state["forecast"]) == (True, False, [])
    assert not organizer.ok("post", f"{path}resume/")["paused"]
    assert organizer.ok("post", f"{whole}pause/")["paused"]
    assert not organizer.ok("post", f"{whole}resume/")["paused"]
    organizer.ok("post", f"{path}add-time/", {"seconds": 30, "player": event.player("A 1").pk})
    assert organizer.refused(409, "post", f"{path}add-time/", {"seconds": 9})["code"] == "no_clock"
    organizer.ok("post", f"{path}restart/")
    assert ada.get("me/table/")["table"]["game"] != first
    organizer.refused(400, "post", f"{path}award/", {"winner": 2})
    organizer.ok("post", f"{path}award/", {"winner": 1})
    assert (ada.get(f"{path}table/")["result"], ada.get("me/table/")["table"]) == ("B won", None)
    assert organizer.refused(409, "post", f"{path}restart/")["code"] == "no_game"


def test_a_member_takes_an_offered_seat(time_machine):
    time_machine.move_to("2027-01-09T20:00:00Z", tick=False)
    clock, event = Clock(time_machine), OnlineEvent(terms={"no_show": "substitute"})
    event.sit_everyone(but=["B 2"])
    clock.passes(GRACE)
    member = Caller(event.organizer)
    [offer] = member.all("seat-offers/")
    assert offer["in_place_of"] == "B 2"
    table = member.ok("post", f"seat-offers/{offer['id']}/take/")["table"]
    assert table["game"] == str(event.game("B").pk)
    member.refused(404, "post", f"seat-offers/{'9' * 30}/take/")
