"""Schemathesis, seeded, on every route of the committed schema, in a club with one of everything.

FUZZ_CASES and FUZZ_SEED ask for a longer or a different run.
"""

import json
import os
import re
from contextlib import contextmanager

import schemathesis
from django.core import signals
from django.core.cache import cache
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis.checks import CHECKS, load_all_checks
from schemathesis.core.failures import FailureGroup

from tests.access.walking import routes
from tests.access.world import World
from tests.servers import ROOT
from tournaments.players.tokens import create_token

CASES = int(os.environ.get("FUZZ_CASES", "3"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))
WANTED = """not_a_server_error status_code_conformance content_type_conformance
    response_schema_conformance"""


@contextmanager
def one_connection():
    """Django would close the test's connection around each request."""
    ends = (signals.request_started, signals.request_finished)
    for signal in ends:
        signal.disconnect(close_old_connections)
    try:
        yield
    finally:
        for signal in ends:
            signal.connect(close_old_connections)


def real_addresses(world):
    """By each path with its parameters blanked, their values in order."""
    found = {}
    for route in routes():
        if route.name.startswith("api:"):
            blanked = re.sub("<.*?>", "{}", f"/{route.pattern}")
            values = re.fullmatch(blanked.replace("{}", "([^/]+)"), world.address(route))
            found[blanked] = values.groups()
    return found


def cases_for(operation):
    cases = []

    @seed(SEED)
    @settings(
        max_examples=CASES if operation.body or operation.query else 1,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy())
    def collect(case):
        cases.append(case)

    collect()
    return cases


def test_no_route_fails_or_answers_otherwise_than_the_schema_says(db):
    """Each request is taken back, so no task is queued and no mail or webhook is sent."""
    world, site, faults = World(), WSGIHandler(), {}
    addresses = real_addresses(world)
    keys = [create_token(player=p, name="f", can_write=True) for p in (world.owner, world.player)]
    load_all_checks()
    checks = CHECKS.get_by_names(WANTED.split())
    schema = schemathesis.openapi.from_dict(json.loads((ROOT / "docs/openapi.json").read_text()))

    def answer(case):
        """As the club's owner, or as a player if the owner may not."""
        for key in keys:
            with transaction.atomic():
                response = case.call(app=site, headers={"Authorization": f"Token {key}"})
                transaction.set_rollback(True)
            cache.clear()
            if response.status_code not in (403, 404):
                break
        return response

    statuses = []
    with one_connection():
        for operation in (each.ok() for each in schema.get_all_operations()):
            names = re.findall("{(.*?)}", operation.path)
            values = addresses[re.sub("{.*?}", "{}", operation.path)]
            for case in cases_for(operation):
                case.path_parameters = dict(zip(names, values, strict=True))
                statuses.append((response := answer(case)).status_code)
                try:
                    case.validate_response(response, checks=checks)
                except FailureGroup as group:
                    said = [f"{each.title}: {each.message[:400]}" for each in group.exceptions]
                    faults[operation.label] = (
                        f"{operation.label} {case.query} {case.body!r:.200} {said}"
                    )
    assert not faults, "\n\n".join(faults.values())
    assert sum(status < 300 for status in statuses) > len(statuses) / 5
