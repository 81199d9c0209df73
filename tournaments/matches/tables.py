"""Which matches are to be played now, and at which tables.

A match whose entries are free joins a line, and leaves it in turn as tables free up. It only ever
waits for a table at which a match is being played, so play cannot come to a stop.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, count, islice

from django.db.models import Q, QuerySet

from tournaments.events.models import Tournament
from tournaments.formats import State
from tournaments.formats.model import Fixture, Seeded
from tournaments.matches.dated import in_order_of_time
from tournaments.matches.floor import Floor
from tournaments.matches.models import Room, Table
from tournaments.matches.state import StageState


def room_of(tournament: Tournament) -> Room:
    return Room.objects.filter(tournament=tournament).first() or Room(tournament=tournament)


def room_tables(tournament: Tournament) -> QuerySet[Table]:
    """The room's tables, with any that it has lost while a match was still being played there."""
    table_count = room_of(tournament).table_count
    if table_count is None:
        return tournament.tables.all()
    playing = tournament.matches.filter(called=True).values("table")
    return tournament.tables.filter(Q(number__lte=table_count) | Q(pk__in=playing))


def tables_numbered(tournament: Tournament, numbers: Collection[int]) -> dict[int, Table]:
    """The tournament's tables by number, with any of these that it lacks added."""
    tables = {table.number: table for table in tournament.tables.all()}
    missing = [Table(tournament=tournament, number=n) for n in sorted(numbers) if n not in tables]
    return tables | {table.number: table for table in Table.objects.bulk_create(missing)}


def plan_tables(state: StageState, fixtures: Sequence[Fixture], floor: Floor) -> dict[str, int]:
    """Tables for rounds known in advance. Each group keeps to its own, as groups drift apart.

    A room with too few has no plan, and its tables are handed out as they free up.
    """
    if state.format.elimination or state.format.has_queue:
        return {}
    entries = {entrant.seed: entrant.id for entrant in state.facts.entrants}
    fixed, others = {}, []
    for fixture in (fixture for fixture in fixtures if len(fixture.sources) > 1):
        seeds = [
            seed for each in fixture.sources if isinstance(each, Seeded) for seed in each.seeds
        ]
        if table := floor.fixed_table(entries.get(seed, 0) for seed in seeds):
            fixed[fixture.key] = table
        else:
            others.append(fixture)
    slots = _slots(others)
    needed = max(slots.values(), default=0)
    numbers = list(islice(floor.numbers(but=set(floor.fixed.values())), needed))
    if len(numbers) < needed:
        return fixed
    return fixed | {key: numbers[slot - 1] for key, slot in slots.items()}


def _slots(fixtures: Sequence[Fixture]) -> dict[str, int]:
    taken: Counter[tuple[int, int]] = Counter()
    places = {}
    for fixture in fixtures:
        taken[fixture.group or 0, fixture.round] += 1
        places[fixture.key] = taken[fixture.group or 0, fixture.round]
    widths: Counter[int] = Counter()
    for (group, _round), tables in taken.items():
        widths[group] = max(widths[group], tables)
    groups = sorted(widths)
    before = dict(zip(groups, accumulate((widths[g] for g in groups), initial=0), strict=False))
    return {fixture.key: before[fixture.group or 0] + places[fixture.key] for fixture in fixtures}


@dataclass(slots=True)
class Seating:
    """By match: the table of each that is called, and the place of each that waits for any."""

    called: dict[str, int] = field(default_factory=dict)
    line: dict[str, int] = field(default_factory=dict)


def call_matches(state: StageState, floor: Floor, *, may_move: bool) -> Seating:
    """Seat each match that is next for all of its entries, as far as the tables go.

    A match whose planned table is in use waits for it, unless it `may_move` to a free one.
    """
    playable = _playable(state)
    holders: dict[int, str] = {}
    tableless = []
    for key in _in_turn(state, playable, floor):
        stored = state.matches[key]
        begun = state.fixtures[key].pinned is not None
        own = stored.table if stored.table and floor.has(stored.table) else None
        if stored.called and stored.table and (own or begun):
            wanted: int | None = stored.table
        else:
            wanted = floor.fixed_table(playable[key]) or own
        if wanted and wanted not in holders:
            holders[wanted] = key
        elif may_move or not wanted:
            tableless.append(key)
    called = {key: table for table, key in holders.items()}
    kept = _kept_tables(state, floor, (entry for key in called for entry in playable[key]))
    spare = floor.numbers(but=holders.keys() | kept)
    called |= dict(zip(tableless, spare, strict=False))
    return Seating(called, dict(zip((k for k in tableless if k not in called), count(1))))


def _playable(state: StageState) -> dict[str, set[int]]:
    """The entries of each match that is next for all of them."""
    ready = [f.key for f in state.facts.fixtures if state.lineups[f.key].state is State.READY]
    ready.sort(key=lambda key: not state.matches[key].called)
    if state.stage.round_times:
        ready = in_order_of_time(state, ready)
    busy: set[int] = set()
    playable = {}
    for key in ready:
        entries = set(_entries(state, key))
        if busy.isdisjoint(entries):
            playable[key] = entries
        busy |= entries
    return playable


def _in_turn(state: StageState, playable: Mapping[str, set[int]], floor: Floor) -> list[str]:
    """Those who had a table, then the line as it stood, then whoever has sat out longest."""
    if floor.table_count is None:
        return list(playable)
    idle_since = {entrant.id: entrant.queue_order for entrant in state.facts.entrants}

    def turn(key: str) -> tuple[bool, bool, int]:
        stored = state.matches[key]
        free_since = max((idle_since.get(entry, 0) for entry in playable[key]), default=0)
        return not stored.called, not stored.place_in_line, stored.place_in_line or free_since

    return sorted(playable, key=turn)


def _kept_tables(state: StageState, floor: Floor, seated: Iterable[int]) -> set[int]:
    """Fixed tables stay empty while their entries wait to play, unless the room has no others."""
    if not floor.fixed:
        return set()
    if state.format.has_queue and not state.stage.closed:
        to_play = {e.id for e in state.facts.entrants if e.withdrawal_order is None}
    else:
        unplayed = (State.WAITING, State.READY)
        keys = [key for key, lineup in state.lineups.items() if lineup.state in unplayed]
        to_play = {entry for key in keys for entry in _entries(state, key)}
    waiting = to_play.difference(seated)
    kept = {table for entry, table in floor.fixed.items() if entry in waiting}
    return kept if next(floor.numbers(but=kept), None) else set()


def _entries(state: StageState, key: str) -> Iterator[int]:
    return (entry for side in state.lineups[key].sides for entry in side or ())
