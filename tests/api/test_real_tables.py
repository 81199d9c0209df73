import json

import pytest
from django.db import transaction

from api import rooms, scorecards
from tests.api.clients import ApiEvent, Caller
from tests.api.test_bad_bodies import spoilt
from tests.events import make_organizer
from tests.hall import HAND, TO_150
from tournaments.events.models import Entry

pytestmark = pytest.mark.django_db

GAMES = [{"hands": [HAND, HAND]}]


@pytest.fixture
def event():
    event = ApiEvent("single_elimination", rules=TO_150)
    event.code = event.all(f"{event.path}table-cards/")[0]["code"]
    event.scorecard = f"matches/{event.match('A', 'D')['id']}/scorecard/"
    return event


def phone(code, name):
    caller = Caller()
    caller.client.credentials(HTTP_X_TABLE_CODE=code, HTTP_X_PHONE_KEY=name * 22)
    return caller


def test_two_phones_with_no_account_keep_score_and_agree(event):
    ours, theirs, path = phone(event.code, "a"), phone(event.code.lower(), "d"), event.scorecard
    assert ours.get(f"table-cards/{event.code}/")["match"] == event.match("A", "D")["id"]
    ours.ok("put", f"{path}sides/0/")
    assert theirs.refused(409, "put", f"{path}sides/0/")["code"] == "side_held"
    stamp = theirs.ok("put", f"{path}sides/1/")["stamp"]
    assert theirs.get(path, seen=stamp) is None
    ours.ok("put", path, {"version": 0, "games": GAMES})
    assert theirs.get(path, seen=stamp)["outcome"] == "A won, 180 to 80"
    assert theirs.refused(409, "put", path, {"version": 0, "games": []})["code"] == "stale"
    assert [side["score"] for side in event.match("A", "D")["sides"]] == [180, 80]
    version = ours.ok("post", f"{path}report/", {"version": 1})["report"]["version"]
    theirs.ok("post", f"{path}answer/", {"version": version, "agree": True})
    assert event.match("A", "D")["result"]["winner"] == 0


def test_the_room_its_tables_and_its_clock_are_run_through_the_api(event):
    room = event.ok("patch", f"{event.path}room/", {"table_count": 1, "confirm_minutes": None})
    assert room == {"table_count": 1, "confirm_minutes": None, "line": [event.match("B")["id"]]}
    event.ok("patch", f"{event.path}tables/1/", {"name": "Bar", "fixed_for": event.ids["A"]})
    public = Caller().all(f"{event.path}tables/")
    assert public == [{"number": 1, "name": "Bar", "title": "Bar", "in_use": True}]
    card = event.do("tables/1/new-code/")
    assert card["path"] == f"/s/{card['code'].replace('-', '')}/"
    Caller().refused(404, "get", f"table-cards/{event.code}/")
    event.do("round-clock/", {"action": "start", "minutes": 30})
    event.do("round-clock/", {"action": "pause"})
    clock = Caller().get(f"{event.path}round-clock/")
    assert clock["paused"]
    assert 0 < clock["seconds_left"] <= 1800


def calls(event):
    """Each route's method, address and body, then its status for each caller of the test below."""
    at, card = event.path, event.scorecard
    public, organizers = (200, 200, 200, 200, 200), (401, 401, 403, 403, 200)
    writing = {"version": 0, "games": [{"hands": [HAND], "bids": None, "time_up": 3}]}
    return [
        ("get", f"{at}room/", None, public),
        ("get", f"{at}tables/", None, public),
        ("get", f"{at}round-clock/", None, public),
        ("get", f"table-cards/{event.code}/", None, public),
        ("get", f"{at}table-cards/", None, organizers),
        ("patch", f"{at}room/", {"table_count": 4, "confirm_minutes": 5}, organizers),
        ("patch", f"{at}tables/1/", {"name": "N", "in_use": True, "fixed_for": None}, organizers),
        ("post", f"{at}tables/1/new-code/", None, organizers),
        ("post", f"{at}round-clock/", {"action": "start", "minutes": 5}, organizers),
        ("get", card, None, (404, 200, 404, 200, 200)),
        ("put", card, writing, (404, 403, 404, 403, 200)),
        ("put", f"{card}sides/0/", {"if_held": "move"}, (404, 200, 404, 200, 409)),
        ("delete", f"{card}sides/0/", None, (404, 403, 404, 403, 200)),
        ("post", f"{card}report/", {"version": 0, "later": "keep"}, (404, 403, 404, 403, 409)),
        ("delete", f"{card}report/", None, (404, 403, 404, 403, 403)),
        ("post", f"{card}answer/", {"version": 1, "agree": True}, (404, 403, 404, 403, 409)),
        ("post", f"{card}call/", {"reason": "A renege"}, (404, 200, 404, 200, 200)),
    ]


def status(caller, method, path, body, **options):
    with transaction.atomic():
        answer = caller.send(method, path, body, **options)
        transaction.set_rollback(True)
    return answer.status_code


def test_who_may_do_what(event):
    views = [route.callback.cls for route in (*rooms.urlpatterns, *scorecards.urlpatterns)]
    methods = ("get", "post", "put", "patch", "delete")
    assert len(calls(event)) == sum(hasattr(view, method) for view in views for method in methods)
    player = Entry.objects.get(name="A").players[0]
    callers = (Caller(), phone(event.code, "a"), Caller(make_organizer()), Caller(player), event)
    for method, path, body, expected in calls(event):
        assert tuple(status(each, method, path, body) for each in callers) == expected, path


def test_no_body_causes_a_fault(event):
    for method, path, body, _expected in calls(event):
        for text in spoilt(body) if body else ():
            assert status(event, method, path, text, content_type="application/json") < 500, text
    for line in spoilt({"calls": {"moon": None}, "tricks": [1], "points": 1}):
        for game in ('{"hands": [[@, @]]}', '{"hands": [], "bids": [@, @]}'):
            text = json.dumps({"version": 0, "games": ["@"]}).replace(
                '"@"', game.replace("@", line)
            )
            assert (
                status(event, "put", event.scorecard, text, content_type="application/json") == 400
            )
    assert status(event, "get", f"matches/{'9' * 30}/scorecard/", None) == 404
    assert status(phone(event.code, "?"), "get", event.scorecard, None) == 400
