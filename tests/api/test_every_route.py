"""Walks of the whole API: who may call each route, bad bodies, and the schema."""

import json
import re

import pytest
from django.core.management import call_command
from django.db import transaction

from api import (
    clashes,
    community,
    directing,
    door,
    games,
    online,
    own_data,
    registration,
    rooms,
    scorecards,
    staff,
)
from api.urls import version_1
from tests.api.clients import Caller
from tests.events import Event, make_organizer, make_player
from tournaments.events.models import HouseRules, Tournament, WaitingPlayer

pytestmark = pytest.mark.django_db

# Routes that concern no club's data.
OPEN = "rules rules-check score formats tiebreaks plans estimate"
# Each route by who may call it, with its methods.
VIEWERS = {
    "get": "tournament entries entry waiting adjustments rounds round matches match results "
    "standings deals entries-csv entries-xlsx standings-csv standings-xlsx matches-csv matches-xlsx"
}
ITS_PLAYERS = {"put": "result", "post": "confirm dispute rest"}
ORGANIZERS = {
    "get": "history next byes keep-apart",
    "post": "reseed start undo call-time cancel all-stand-ins entries withdraw reinstate buy-back "
    "entry-substitute import links adjustments rounds swap match-substitute stand-ins",
    "put": "logo bye keep-apart",
    "patch": "tournament entry round match",
    "delete": "tournament logo entry one-waiting bye",
}
CLUB_ORGANIZERS = {
    "get": "members saved-rule-sets saved-rule-set",
    "post": "new-link saved-rule-sets tournaments",
    "put": "saved-rule-set",
    "delete": "saved-rule-set",
}
OWN = {"get": "me tournaments", "patch": "me"}
WALKED_ELSEWHERE = [*games.urlpatterns, *community.urlpatterns]
WALKED_ELSEWHERE += [*rooms.urlpatterns, *scorecards.urlpatterns]
WALKED_ELSEWHERE += [*registration.urlpatterns, *door.urlpatterns]
WALKED_ELSEWHERE += [*online.urlpatterns, *directing.urlpatterns, *clashes.urlpatterns]
WALKED_ELSEWHERE += [*staff.urlpatterns, *own_data.urlpatterns]
ROUTES = {route.name: route for route in version_1 if route not in WALKED_ELSEWHERE}


def calls(*tables):
    return [(m, name) for table in tables for m, names in table.items() for name in names.split()]


class World:
    """A running Swiss, with a good address and a good body for each route."""

    def __init__(self):
        self.event = event = Event({"format": "swiss", "options": {"rounds": 3}})
        self.tournament, club = event.tournament, event.organizer.club
        card, other = event.cards()
        self.player, self.opponent = card.sides[0].players[0], other.sides[0].players[0]
        waiting = WaitingPlayer.objects.create(tournament=self.tournament, player=make_player())
        self.ids = {
            "entries": card.sides[0].entries[0],
            "matches": card.id,
            "rounds": card.match.round_id,
            "waiting": waiting.player_id,
            "members": self.player.pk,
            "rules": HouseRules.objects.create(club=club, name="Ours").pk,
        }
        self.slugs = {"tournaments": self.tournament.slug, "clubs": club.slug}
        stage = {"format": "swiss", "options": {"rounds": 3}, "tiebreaks": ["wins"], "advance": 2}
        stage |= {"points": {"win": 3, "by_place": []}, "best_of": 1, "margin_cap": 100}
        stage |= {"rules": {"ending": {}}, "round_rules": [{"first": 1, "last": -1, "rules": {}}]}
        rules, time = {"preset": "standard", "ending": {"target": 250}}, "2199-01-01T00:00:00Z"
        substitution = {"replaced": self.player.pk, "player": {"name": "Sub", "email": "s@x.org"}}
        hands = [[{"bids": [3, 2], "tricks": [4, 3]}, {"bids": 7, "tricks": 6}]]
        game = {"hands": hands, "start": [{"score": 0}, {}], "time_up": 1, "places": [1, 2]}
        self.bodies = {
            "rules-check": {"rules": rules},
            "score": {"rules": rules, "hands": hands},
            "estimate": {"entries": 8, "rules": rules, "stages": [stage]},
            "tournaments": {"club": club.slug, "slug": "s", "name": "N", "stages": [stage]},
            "tournament": {"name": "N", "time_zone": "UTC", "starts_at": time, "description": ""},
            "reseed": {"order": [entry.pk for entry in self.tournament.entries.all()]},
            "entries": {"name": "N", "seed": 9, "players": [{"name": "P"}, {"bot": "easy"}]},
            "entry": {"name": "N"},
            "me": {"name": "N"},
            "withdraw": {"disqualified": True, "annul": False},
            "entry-substitute": substitution,
            "match-substitute": substitution,
            "adjustments": {"points": 1, "reason": "Kind"},
            "bye": {"points": 0.5},
            "keep-apart": {"entries": other.sides[0].entries},
            "rounds": {"matches": [[1, 2]], "byes": [{"entry": 3, "points": 1}]},
            "round": {"starts_at": time, "rules": rules},
            "match": {"table": 7, "starts_at": time},
            "swap": {"side": 0, "other_match": other.id, "other_side": 0},
            "stand-ins": {"player": self.player.pk},
            "result": {"games": [game], "replaces": 0, "later": "void"},
            "confirm": {"version": 1},
            "dispute": {"version": 1},
            "saved-rule-sets": {"name": "N", "rules": rules},
            "saved-rule-set": {"name": "N", "rules": rules},
        }

    def path(self, name):
        path = str(ROUTES[name].pattern).replace("<int:round>", "2")
        path = re.sub(r"(\w+)/<slug:slug>", lambda m: f"{m[1]}/{self.slugs[m[1]]}", path)
        return re.sub(r"(\w+)/<int:id>", lambda m: f"{m[1]}/{self.ids[m[1]]}", path)

    def status(self, caller, method, name, text=None):
        """Whatever the call changes is taken back."""
        body = None if method in ("get", "delete") else self.bodies.get(name)
        options = {"content_type": "application/json"} if text else {}
        with transaction.atomic():
            answer = caller.send(method, self.path(name), text or body, **options)
            transaction.set_rollback(True)
        return answer.status_code

    def statuses(self, caller, *tables):
        """The statuses that these routes give, with any past the check on the caller as "ok"."""
        found = {}
        for call in calls(*tables):
            status = self.status(caller, *call)
            found.setdefault(status if status in (401, 403, 404) else "ok", []).append(call)
        return found.popitem()[0] if len(found) == 1 else found

    def set(self, **columns):
        Tournament.objects.filter(pk=self.tournament.pk).update(**columns)


@pytest.fixture
def world():
    return World()


def test_every_route_has_an_expectation():
    offered = {
        (method, name)
        for name, route in ROUTES.items()
        for method in ("get", "post", "put", "patch", "delete")
        if hasattr(route.callback.cls, method) and name not in OPEN.split()
    }
    assert offered == set(calls(VIEWERS, ITS_PLAYERS, ORGANIZERS, CLUB_ORGANIZERS, OWN))


def test_who_may_do_what_in_a_public_event(world):
    def row(caller):
        tables = (VIEWERS, ITS_PLAYERS, ORGANIZERS, CLUB_ORGANIZERS)
        return [world.statuses(caller, table) for table in tables]

    assert row(Caller()) == ["ok", 401, 401, 401]
    assert row(Caller(make_player())) == ["ok", 403, 403, 403]
    assert row(Caller(make_organizer())) == ["ok", 403, 403, 403]
    assert row(Caller(world.opponent)) == ["ok", 403, 403, 403]
    assert row(Caller(world.player)) == ["ok", "ok", 403, 403]
    assert row(Caller(world.event.organizer)) == ["ok"] * 4


def test_a_read_only_token_changes_nothing(world):
    reader = Caller(world.event.organizer, can_write=False)
    for method, name in calls(VIEWERS, ITS_PLAYERS, ORGANIZERS, CLUB_ORGANIZERS, OWN):
        assert world.status(reader, method, name) == (200 if method == "get" else 403), name


@pytest.mark.parametrize(
    ("hidden", "for_its_player"), [({"visibility": "private"}, "ok"), ({"status": "draft"}, 404)]
)
def test_a_draft_or_a_private_event_does_not_exist_for_outsiders(world, hidden, for_its_player):
    world.set(**hidden)
    outsider = Caller(make_organizer())
    assert world.statuses(Caller(), VIEWERS) == 404
    assert world.statuses(outsider, VIEWERS, ITS_PLAYERS, ORGANIZERS) == 404
    assert outsider.all("tournaments/") == []
    assert world.statuses(Caller(world.player), VIEWERS) == for_its_player
    assert world.statuses(Caller(world.event.organizer), VIEWERS) == "ok"


def test_an_unlisted_event_opens_by_its_slug_and_never_by_an_id(world):
    world.set(visibility="unlisted")
    for method, name in calls(VIEWERS):
        by_slug = world.path(name).startswith("tournaments/")
        assert world.status(Caller(), method, name) == (200 if by_slug else 404), name
    assert Caller().all("tournaments/") == []
    assert world.statuses(Caller(world.player), VIEWERS) == "ok"


def spoilt(value):
    """The JSON of `value`, with each of its parts in turn replaced by something unexpected."""
    yield from ("null", "[[]]", '{"?": 1}', "-1", "1e999", "9" * 30, '"\\ud800"', '"x"', "true")
    parts = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, part in parts:
        marked = value.copy()
        marked[key] = "@"
        yield from (json.dumps(marked).replace('"@"', bad) for bad in spoilt(part))


def test_no_body_causes_a_fault(world):
    organizer = Caller(world.event.organizer)
    for name, body in world.bodies.items():
        view = ROUTES[name].callback.cls
        method = next(method for method in ("post", "put", "patch") if hasattr(view, method))
        assert world.status(organizer, method, name) in (200, 201, 204, 400, 409), name
        assert world.status(organizer, method, name, json.dumps(body | {"extra": 1})) == 400, name
        for text in spoilt(body):
            assert world.status(organizer, method, name, text) < 500, (name, text)


def test_no_number_in_an_address_causes_a_fault(world):
    organizer, huge = Caller(world.event.organizer), "9" * 30
    for method, name in calls(VIEWERS, ORGANIZERS):
        path = world.path(name)
        if re.search(r"/\d+/$", path):
            assert organizer.send(method, re.sub(r"\d+/$", f"{huge}/", path)).status_code in (
                400,
                404,
            )
        elif method == "get":
            query = "&".join(f"{each}={huge}" for each in ("stage", "round", "entry", "page_size"))
            assert organizer.send(method, f"{path}?{query}").status_code in (200, 400)


def test_the_schema_is_valid_and_has_no_warning(tmp_path):
    file = tmp_path / "schema.json"
    call_command("spectacular", validate=True, fail_on_warn=True, file=file, format="openapi-json")
    paths = json.loads(file.read_text())["paths"]
    assert len(paths) == len(version_1)
    matches = paths["/api/v1/tournaments/{slug}/matches/"]["get"]["parameters"]
    assert {each["name"] for each in matches} >= {"status", "stage", "round", "entry", "page_size"}
