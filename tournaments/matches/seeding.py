"""The ways to put a field in order."""

import secrets
from collections.abc import Callable, Sequence

from tournaments.events.models import Entry, Tournament

Order = Callable[[Tournament, Sequence[Entry]], list[Entry]]

# The ratings app, which this one may not import, adds its own when it is ready.
ORDERS: dict[str, Order] = {
    Tournament.Seeding.LISTED: lambda _tournament, field: list(field),
    Tournament.Seeding.RANDOM: lambda _tournament, field: secrets.SystemRandom().sample(
        field, len(field)
    ),
}


def field_in_order(tournament: Tournament, seeding: str) -> list[Entry]:
    """The active entries, top seed first."""
    return ORDERS[seeding](tournament, list(tournament.entries.filter(status=Entry.Status.ACTIVE)))
