"""Several of a league's pool after one seat, at the same moment."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from tests.concurrency.test_tournament_races import race
from tests.events import make_player
from tests.leagues import Weekly, person
from tournaments.leagues import pool

pytestmark = [
    pytest.mark.services,
    pytest.mark.django_db(transaction=True),
    pytest.mark.usefixtures("postgres_url"),
]


def test_a_seat_goes_to_one_of_those_who_accept_it_at_once():
    weekly = Weekly("AB", first_night=timezone.now().date() + timedelta(days=7))
    fixture = weekly.fixture("A", 1)
    spares = [pool.join_pool(league=weekly.league, by=make_player()) for _ in range(3)]
    asked = pool.ask_for_substitute(fixture=fixture, player_id=person("A 2").pk, by=person("A 1"))
    accept = partial(pool.accept_request, fixture=fixture, request_id=asked.pk)
    refusals = race(*(partial(accept, by=spare) for spare in spares))
    assert [each.code for each in refusals if each] == ["taken", "taken"]
    assert fixture.match.substitutions.get().player == spares[refusals.index(None)]
