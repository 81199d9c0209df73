"""Every admin, page and API route, as each kind of visitor."""

import pytest
from django.http import HttpResponse
from django.urls import get_resolver, path

from tests.access.expectations import AREAS, EXPECTED, NOWHERE
from tests.access.visitors import ANYONE, DIRECTORS, OWNER
from tests.access.walking import routes, visit
from tests.access.world import EMAIL, PHONE, World
from tournaments.events.models import Tournament
from tournaments.players.roles import POWERS, Role

pytestmark = pytest.mark.django_db


def unexpected(found):
    named = {name if name in NOWHERE else name.split(".")[0] for name in EXPECTED}
    return named ^ {route.name for route in found}


def faults(world, found):
    """A sentence for each thing that is not as expected."""
    secrets = {EMAIL: DIRECTORS, PHONE: DIRECTORS, world.link.token: DIRECTORS}
    secrets[world.invitation.token] = OWNER
    for route in found:
        address = NOWHERE.get(route.name) or world.address(route)
        for method in route.methods:
            call, body = f"{route.name}.{method}", world.body(route, method)
            expected = EXPECTED.get(call, EXPECTED[route.name])
            visits = {who: visit(world.client(who), method, address, body) for who in world.people}
            admitted = {who for who, it in visits.items() if not it.refused and it.status != 405}
            if any(it.status == 405 for it in visits.values()):
                expected = set()
            if admitted != expected:
                yield f"{call} admits {sorted(admitted)}: {[v.status for v in visits.values()]}"
            for who, it in visits.items():
                if it.status >= 500:
                    yield f"{call} fails for the {who}"
                if it.wrote and it.refused:
                    yield f"{call} refuses the {who}, but writes"
                for secret, keepers in secrets.items():
                    if secret in it.text and secret not in address and who not in keepers:
                        yield f"{call} tells the {who} {secret}"


def test_every_route_has_an_expectation_and_every_expectation_a_route():
    assert unexpected(routes()) == set()


def test_a_route_with_no_expectation_is_noticed():
    more = [*get_resolver().url_patterns, path("new/", HttpResponse, name="brand-new")]
    assert "brand-new" in unexpected(routes(more))


PARTS = {area.__name__.split(".")[-1]: set(names) for area, names in AREAS.items()}
PARTS["events"] = set(EXPECTED).difference(*PARTS.values())


@pytest.mark.parametrize("part", PARTS)
def test_each_route_admits_only_those_it_should_and_keeps_secrets(part):
    found = list(faults(World(), [route for route in routes() if route.name in PARTS[part]]))
    assert not found, "\n".join(found)


def test_a_power_given_to_the_wrong_role_is_noticed(monkeypatch):
    world = World()
    monkeypatch.setitem(POWERS, Role.SCOREKEEPER, POWERS[Role.DIRECTOR])
    found = list(faults(world, [route for route in routes() if route.name == "api:members"]))
    assert found[0].startswith("api:members.get admits ['director', 'owner', 'scorekeeper']")
    assert f"api:members.get tells the scorekeeper {EMAIL}" in found


def test_a_private_event_is_seen_by_its_players_and_the_staff_alone():
    world = World()
    Tournament.objects.update(visibility="private")
    names = [event.tournament.name for event in (world.real, world.online, world.coming)]
    wrong = []
    for route in routes():
        if "get" not in route.methods or route.name in ("api-schema", *NOWHERE):
            continue
        address = world.address(route)
        # A table's code is a secret in itself.
        if "code" in route.parameters:
            continue
        by_slug = route.pattern.startswith(("t/<slug", "api/v1/tournaments/<slug"))
        for who in ("stranger", "rival"):
            seen = visit(world.client(who), "get", address, None)
            if any(name in seen.text for name in names) or (by_slug and seen.status == 200):
                wrong.append((route.name, who))
        if by_slug and EXPECTED.get(f"{route.name}.get", EXPECTED.get(route.name)) == ANYONE:
            seen = visit(world.client("scorekeeper"), "get", address, None)
            wrong += [(route.name, "scorekeeper")] * seen.refused
    assert wrong == []
