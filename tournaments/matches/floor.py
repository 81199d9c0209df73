"""The tables that matches can be called to."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count

from django.db.models import Q

from tournaments.events.models import Tournament
from tournaments.matches.models import Room


@dataclass(frozen=True, slots=True)
class Floor:
    """Tables by number. With no `table_count` there are as many as are needed."""

    table_count: int | None = None
    out_of_use: frozenset[int] = frozenset()
    # The table of each entry that cannot move.
    fixed: Mapping[int, int] = field(default_factory=dict)

    def has(self, number: int) -> bool:
        return number <= (self.table_count or number) and number not in self.out_of_use

    def numbers(self, but: Container[int] = ()) -> Iterator[int]:
        every = range(1, self.table_count + 1) if self.table_count else count(1)
        return (number for number in every if self.has(number) and number not in but)

    def fixed_table(self, entries: Iterable[int]) -> int | None:
        """When two such entries meet, one has to move after all."""
        return min((self.fixed[entry] for entry in entries if entry in self.fixed), default=None)


def read_floor(tournament: Tournament) -> Floor:
    if tournament.is_online:
        return Floor()
    counts = Room.objects.filter(tournament=tournament).values_list("table_count", flat=True)
    special = list(tournament.tables.filter(Q(in_use=False) | Q(fixed_for__isnull=False)))
    return Floor(
        counts.first(),
        frozenset(table.number for table in special if not table.in_use),
        {table.fixed_for_id: table.number for table in special if table.fixed_for_id},
    )
