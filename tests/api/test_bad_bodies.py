"""Good bodies with one part at a time spoilt."""

import json
import re

import pytest
from django.db import transaction

from api.urls import version_1
from tests.api.clients import Caller
from tests.events import Event
from tournaments.events.models import HouseRules

pytestmark = pytest.mark.django_db

ROUTES = {route.name: route for route in version_1}


class World:
    """A running Swiss, with a good address and a good body for the routes that run one."""

    def __init__(self):
        self.event = event = Event({"format": "swiss", "options": {"rounds": 3}})
        self.tournament, club = event.tournament, event.organizer.club
        card, other = event.cards()
        self.player = card.sides[0].players[0]
        self.ids = {
            "entries": card.sides[0].entries[0],
            "matches": card.id,
            "rounds": card.match.round_id,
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
        body = self.bodies[name]
        options = {"content_type": "application/json"} if text else {}
        with transaction.atomic():
            answer = caller.send(method, self.path(name), text or body, **options)
            transaction.set_rollback(True)
        return answer.status_code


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


def test_no_body_causes_a_fault():
    world = World()
    organizer = Caller(world.event.organizer)
    for name, body in world.bodies.items():
        view = ROUTES[name].callback.cls
        method = next(method for method in ("post", "put", "patch") if hasattr(view, method))
        assert world.status(organizer, method, name) in (200, 201, 204, 400, 409), name
        assert world.status(organizer, method, name, json.dumps(body | {"extra": 1})) == 400, name
        for text in spoilt(body):
            assert world.status(organizer, method, name, text) < 500, (name, text)
