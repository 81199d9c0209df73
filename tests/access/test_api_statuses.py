"""Which refusal the API gives: to a read-only token, in a hidden event, and for a wild number."""

import re

import pytest
from django.db import transaction
from django.test import Client

from tests.access.expectations import EXPECTED
from tests.access.visitors import ANYONE, DIRECTORS
from tests.access.walking import routes, visit
from tests.access.world import World
from tests.api.clients import ApiEvent, Caller
from tournaments.events.models import Entry, Tournament
from tournaments.hall.table_cards import table_card
from tournaments.players.tokens import create_token

pytestmark = pytest.mark.django_db

IN_AN_EVENT = re.compile(r"api/v1/(tournaments|entries|matches|rounds)/<")
HUGE = "9" * 30


@pytest.fixture
def world():
    return World()


def api_calls(world):
    """Each method of each route, with who may call it and a good address."""
    for route in routes():
        if route.name.startswith("api:") and route.name in EXPECTED:
            address = world.address(route)
            for method in route.methods:
                expected = EXPECTED.get(f"{route.name}.{method}", EXPECTED[route.name])
                yield route, method, expected, address


def calls_in_events(world):
    """A scorecard has its own way in, by the table's code."""
    found = api_calls(world)
    return [c for c in found if IN_AN_EVENT.match(c[0].pattern) and "scorecard" not in c[0].name]


def unlike(status, client, calls):
    """The calls that are not answered with this status."""
    answers = {
        f"{route.name}.{method}": visit(client, method, address, {}).status
        for route, method, _expected, address in calls
    }
    assert answers
    return {call: got for call, got in answers.items() if got != status}


def test_a_read_only_token_changes_nothing(world):
    key = create_token(player=world.owner, name="Reader", can_write=False)
    reader = Client(headers={"Authorization": f"Token {key}"})
    # What anyone may post takes no token.
    writes = [c for c in api_calls(world) if c[1] != "get" and c[2] != ANYONE]
    assert unlike(403, reader, writes) == {}
    assert (
        reader.get(f"/api/v1/tournaments/{world.real.tournament.slug}/history/").status_code == 200
    )


def test_a_read_only_token_reads_no_secret_that_would_let_it_write(world):
    key = create_token(player=world.owner, name="Reader", can_write=False)
    reader = Client(headers={"Authorization": f"Token {key}"})
    code = table_card(world.real.match("Us", called=True).table).code
    secrets = (world.invitation.token, world.link.token, code)
    texts = {
        route.name: visit(reader, method, address, None).text
        for route, method, _expected, address in api_calls(world)
        if method == "get" and code not in address
    }
    assert "Us" in texts["api:entries"]
    assert [name for name, text in texts.items() if any(each in text for each in secrets)] == []


def test_each_visibility_gives_its_own_refusal(world):
    calls = calls_in_events(world)
    stranger, player, rival = map(world.client, ("stranger", "player", "rival"))
    directing = [c for c in calls if c[2] == DIRECTORS]
    reads = [c for c in calls if c[1:3] == ("get", ANYONE) and c[0].name != "api:registration"]
    by_slug = [c for c in reads if "slug" in c[0].parameters]

    assert unlike(401, stranger, directing) == unlike(403, rival, directing) == {}
    for hidden in ({"visibility": "unlisted"}, {"visibility": "private"}, {"status": "draft"}):
        with transaction.atomic():
            Tournament.objects.update(**hidden)
            assert rival.get("/api/v1/tournaments/").json()["results"] == []
            if hidden == {"visibility": "unlisted"}:
                # Ids can be counted, so only the slug opens it.
                assert unlike(200, stranger, by_slug) == {}
                assert unlike(404, stranger, [c for c in reads if c not in by_slug]) == {}
            else:
                assert unlike(404, stranger, reads) == unlike(404, rival, calls) == {}
            assert unlike(404 if "status" in hidden else 200, player, reads) == {}
            transaction.set_rollback(True)


def test_a_player_of_the_event_cannot_speak_for_another_match_or_entry():
    event = ApiEvent("open_play")
    theirs, own = event.matches()
    outsider = Caller(Entry.objects.get(pk=own["sides"][0]["entries"][0]).players[0])
    at = f"matches/{theirs['id']}/"
    outsider.refused(403, "put", f"{at}result/", {"games": [{"scores": [500, 300]}]})
    for answer in ("confirm", "dispute"):
        outsider.refused(403, "post", f"{at}{answer}/", {"version": 1})
    outsider.refused(403, "post", f"entries/{theirs['sides'][0]['entries'][0]}/rest/", {})


def test_no_number_in_an_address_causes_a_fault(world):
    owner = world.client("owner")
    query = "&".join(f"{each}={HUGE}" for each in ("stage", "round", "entry", "page_size"))
    faults = []
    for route, method, _expected, address in api_calls(world):
        tries = [
            address[: found.start()] + HUGE + address[found.end() :]
            for found in re.finditer(r"(?<=/)\d+(?=/)", address)
        ]
        tries += [f"{address}?{query}"] * (method == "get")
        faults += [
            (method, each)
            for each in tries
            if visit(owner, method, each, world.body(route, method)).status >= 500
        ]
    assert faults == []
