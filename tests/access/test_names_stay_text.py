"""Awkward names on every page that can show them. Exports have their own tests."""

import pytest

from tests.access.expectations import NOWHERE
from tests.access.walking import routes, visit
from tests.access.world import World
from tests.events import work
from tournaments.events.changes import record
from tournaments.events.models import Entry, HouseRules, Tournament
from tournaments.players.models import Club, Player

pytestmark = pytest.mark.django_db

NAME, ESCAPED = "<b>Us</b>, =1+1", "&lt;b&gt;Us&lt;/b&gt;, =1+1"


def test_a_name_is_never_markup_and_never_escaped_twice():
    world = World()
    addresses = {
        route.name: world.address(route)
        for route in routes()
        if not route.name.startswith("api") and route.name not in NOWHERE
    }
    for model in (Entry, Player, Tournament, Club, HouseRules):
        model.objects.update(name=NAME)
    record(world.real.tournament, world.owner, NAME)
    work()
    showing = set()
    for name, address in addresses.items():
        page = visit(world.client("owner" if "admin:" in name else "player"), "get", address, None)
        if "<html" in page.text:
            assert "<b>Us</b>" not in page.text, name
            # An embed's snippet is HTML that is shown as text.
            assert name == "admin:desk_embed" or "&amp;lt;" not in page.text, name
            showing |= {name} if ESCAPED in page.text else set()
    assert showing >= {"tournament-standings", "admin:desk_run", "admin:audit_log", "club"}
