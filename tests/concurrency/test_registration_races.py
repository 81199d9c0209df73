"""Two people after one place, or one invitation, at the same moment."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from gameplay.refusals import NotFound
from tests.concurrency.test_tournament_races import race
from tests.registering import OpenEvent, person
from tournaments.events.models import Tournament
from tournaments.events.registration import Partner, accept_invitation, register
from tournaments.matches.unattended import start_by_itself

pytestmark = [
    pytest.mark.services,
    pytest.mark.django_db(transaction=True),
    pytest.mark.usefixtures("postgres_url"),
    pytest.mark.parametrize("attempt", range(2)),
]


def test_the_last_place_has_one_winner(attempt):
    event = OpenEvent(entries=1, max_entries=2)
    join = partial(register, tournament=event.tournament, accept_rules=True, partner=Partner.INVITE)
    race(*(partial(join, who=person(name)) for name in "abc"))
    statuses = event.tournament.waiting.values_list("status", flat=True)
    assert sorted(statuses) == ["active", "waitlisted", "waitlisted"]


def test_an_invitation_has_one_winner(attempt):
    event = OpenEvent()
    tournament, token, winners = event.tournament, event.invite("ann"), []

    def accept(who):
        with suppress(NotFound):
            accept_invitation(tournament=tournament, token=token, who=who, accept_rules=True)
            winners.append(who)

    race(*(partial(accept, person(name)) for name in "abc"))
    assert tournament.entries.get().players[1:] == winners


def test_two_workers_start_an_event_once(attempt):
    event = OpenEvent(entries=2, auto_start=True, fill_to=3)
    Tournament.objects.update(starts_at=timezone.now() - timedelta(seconds=1))
    race(*[partial(start_by_itself, event.tournament.pk)] * 2)
    assert (event.tournament.status, event.tournament.entries.count()) == ("running", 3)
    assert event.history().count("Began stage 1") == 1
