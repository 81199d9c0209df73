"""Who has a place under the cap, and moving the wait-list up. The tournament is already locked.

An entry takes one place. So does a player who has invited a partner, so that the partner finds
it kept. Two players who came alone share one.
"""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from tournaments.events.changes import record
from tournaments.events.models import Entry, Party, Tournament, WaitingPlayer
from tournaments.events.registration_news import tell_of_places

_HALVES_IN_A_PLACE = 2


def parties(tournament: Tournament, *statuses: str) -> list[Party]:
    """The entries and lone players with these statuses, in the order that they registered."""
    found: list[Party] = [
        *tournament.entries.filter(status__in=statuses),
        *tournament.waiting.filter(status__in=statuses).select_related("player"),
    ]
    return sorted(found, key=lambda party: (party.registered_at, party.pk))


def wait_list(tournament: Tournament) -> list[Party]:
    return parties(tournament, Entry.Status.WAITLISTED)


def place_in_line(tournament: Tournament, party: Party) -> int | None:
    """From 1, or None for one that is not on the wait-list."""
    if party.status != Entry.Status.WAITLISTED:
        return None
    return 1 + sum(other.registered_at < party.registered_at for other in wait_list(tournament))


def places_taken(tournament: Tournament) -> int:
    return -(-_halves_taken(tournament) // _HALVES_IN_A_PLACE)


def admit(tournament: Tournament, queue: Iterable[Party]) -> list[Party]:
    """Give a place to each that fits, in order. A lone player can fit where a team could not."""
    cap = tournament.max_entries
    free = float("inf") if cap is None else cap * _HALVES_IN_A_PLACE - _halves_taken(tournament)
    admitted = []
    for party in queue:
        alone = isinstance(party, WaitingPlayer) and party.invitation is None
        needed = 1 if alone else _HALVES_IN_A_PLACE
        if needed <= free:
            free -= needed
            admitted.append(party)
    set_status(admitted, Entry.Status.ACTIVE)
    return admitted


def move_up(tournament: Tournament, queue: Iterable[Party] | None = None) -> None:
    """Call this after anything that may have freed a place."""
    if not tournament.is_being_set_up:
        return
    waiting = wait_list(tournament) if queue is None else list(queue)
    if waiting and (moved := admit(tournament, waiting)):
        record(tournament, None, *(_("%s moved up from the wait-list.") % p.name for p in moved))
        tell_of_places(tournament, moved)


def set_status(changed: list[Party], status: str) -> None:
    for party in changed:
        party.status = status
    for model in (Entry, WaitingPlayer):
        if ids := [party.pk for party in changed if isinstance(party, model)]:
            model.objects.filter(pk__in=ids).update(status=status)


def _halves_taken(tournament: Tournament) -> int:
    waiting = tournament.waiting.filter(status=Entry.Status.ACTIVE)
    whole = tournament.entries.filter(status=Entry.Status.ACTIVE).count()
    whole += waiting.exclude(invitation=None).count()
    return whole * _HALVES_IN_A_PLACE + waiting.filter(invitation=None).count()
