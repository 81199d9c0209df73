"""Which matches are to be played now, and at which tables."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import accumulate, count

from tournaments.events.models import Tournament
from tournaments.formats import State
from tournaments.formats.model import Fixture
from tournaments.matches.models import Table
from tournaments.matches.state import StageState


def tables_numbered(tournament: Tournament, numbers: Collection[int]) -> dict[int, Table]:
    """The tournament's tables by number, with any of these that it lacks added."""
    tables = {table.number: table for table in tournament.tables.all()}
    missing = [Table(tournament=tournament, number=n) for n in sorted(numbers) if n not in tables]
    return tables | {table.number: table for table in Table.objects.bulk_create(missing)}


def plan_tables(fixtures: Sequence[Fixture]) -> dict[str, int]:
    """Tables for rounds known in advance. Each group keeps to its own, as groups drift apart."""
    played = [fixture for fixture in fixtures if len(fixture.sources) > 1]
    taken: Counter[tuple[int, int]] = Counter()
    places = {}
    for fixture in played:
        taken[fixture.group or 0, fixture.round] += 1
        places[fixture.key] = taken[fixture.group or 0, fixture.round]
    widths: Counter[int] = Counter()
    for (group, _round), tables in taken.items():
        widths[group] = max(widths[group], tables)
    groups = sorted(widths)
    before = dict(zip(groups, accumulate((widths[g] for g in groups), initial=0), strict=False))
    return {fixture.key: before[fixture.group or 0] + places[fixture.key] for fixture in played}


def call_matches(state: StageState, *, may_move: bool) -> dict[str, int]:
    """The table of each match that is next for all of its entries.

    A match whose planned table is in use waits for it, unless it `may_move` to a free one.
    """
    ready = [f for f in state.facts.fixtures if state.lineups[f.key].state is State.READY]
    ready.sort(key=lambda fixture: not state.matches[fixture.key].called)
    busy: set[int] = set()
    holders: dict[int, str] = {}
    tableless = []
    for fixture in ready:
        entries = {entry for side in state.lineups[fixture.key].sides for entry in side or ()}
        free = busy.isdisjoint(entries)
        busy |= entries
        planned = state.matches[fixture.key].table
        if free and planned and planned not in holders:
            holders[planned] = fixture.key
        elif free and (may_move or not planned):
            tableless.append(fixture.key)
    spare = (number for number in count(1) if number not in holders)
    return {key: table for table, key in holders.items()} | dict(
        zip(tableless, spare, strict=False)
    )
