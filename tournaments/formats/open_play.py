"""The bar night: until time is called, free entries queue and are seated as tables open."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from pydantic import Field

from tournaments.formats.derived import State
from tournaments.formats.history import History
from tournaments.formats.interface import Format, FormatOptions, Lineups, Size, active
from tournaments.formats.model import Entrant, EntryId, Fixture, Plan, Seeded, Stage
from tournaments.formats.ordering import in_order

# For estimates only: the length of a short game.
GAME_MINUTES = 30
# How far down the queue to look for a winner to set against a winner.
REACH = 8


class OpenPlayOptions(FormatOptions):
    tables: int | None = Field(
        None,
        ge=1,
        le=2048,
        title="Tables",
        description="How many matches can be played at once. Left empty, there is no limit.",
    )
    minutes: int = Field(
        120,
        ge=1,
        le=7 * 24 * 60,
        title="Minutes of play",
        description="No match is seated after this long. Those under way are finished.",
    )
    max_games: int | None = Field(
        None,
        ge=1,
        le=200,
        title="Most matches each",
        description="An entry leaves the queue after this many. Left empty, there is no cap.",
    )


class OpenPlay(Format[OpenPlayOptions]):
    label = "Open play"
    summary = "Queue, play and queue again until time is called. The most wins ranks first."
    Options = OpenPlayOptions
    has_queue = True
    ranks_by_wins = True

    def size(self, plan: Plan, entrants: int) -> Size:
        options = self.options(plan)
        tables = min(options.tables or entrants, entrants // 2)
        matches = tables * max(1, options.minutes // (GAME_MINUTES * plan.best_of))
        if options.max_games:
            matches = min(matches, entrants * options.max_games // 2)
        return Size(-(-2 * matches // entrants), matches, tables, minutes=options.minutes)

    def draw(self, stage: Stage, lineups: Lineups) -> list[Fixture]:
        if stage.closed:
            return []
        floor = Floor(stage, lineups)
        limit = self.options(stage.plan).tables
        playing = [e for e in self._with_games_left(stage, floor.history) if not e.resting]
        free_tables = None if limit is None else max(0, limit - floor.live)
        seeds = {entrant.id: entrant.seed for entrant in playing}
        fixtures = []
        for pair in islice(floor.pairs(playing), free_tables):
            # A round here is the count of an entry's turns, so that nobody is in one twice.
            number = 1 + max(floor.last_round[entry] for entry in pair)
            floor.positions[number] += 1
            position = floor.positions[number]
            sources = tuple(Seeded((seeds[entry],)) for entry in floor.history.dealer_first(pair))
            note = "These two have met before." if floor.history.met[pair[0]][pair[1]] else ""
            fixtures.append(Fixture.in_round(number, position, sources, note=note))
        return fixtures

    def all_drawn(self, stage: Stage, lineups: Lineups) -> bool:
        return stage.closed or len(self._with_games_left(stage, History(stage, lineups))) < 2

    def admits_late_entry(self, stage: Stage, lineups: Lineups) -> bool:
        return not stage.closed

    def _with_games_left(self, stage: Stage, history: History) -> list[Entrant]:
        cap = self.options(stage.plan).max_games
        return [e for e in active(stage) if cap is None or history.matches[e.id] < cap]


class Floor:
    """Who is at a table, and how everyone's last match went."""

    def __init__(self, stage: Stage, lineups: Lineups) -> None:
        self.history = History(stage, lineups)
        self.live = 0
        self.last_round: Counter[EntryId] = Counter()
        self.positions: Counter[int] = Counter()
        self._busy: set[EntryId] = set()
        self._won: dict[EntryId, bool] = {}
        self._last_opponent: dict[EntryId, EntryId] = {}
        for fixture in in_order(stage.fixtures):
            lineup = lineups[fixture.key]
            self.positions[fixture.round] = max(self.positions[fixture.round], fixture.position)
            self.live += lineup.state is State.READY
            table = lineup.entries
            for side, entry in enumerate(table):
                self.last_round[entry] = fixture.round
                self._last_opponent[entry] = table[side - 1]
                if lineup.outcome:
                    self._won[entry] = lineup.outcome.places[side] == 1
                elif lineup.state is State.READY:
                    self._busy.add(entry)

    def pairs(self, playing: list[Entrant]) -> Iterator[tuple[EntryId, EntryId]]:
        """The longest wait is seated first, unless it would be a rematch that waiting avoids."""
        free = [entrant for entrant in playing if entrant.id not in self._busy]
        free.sort(key=lambda entrant: (entrant.queue_order, self.history.matches[entrant.id]))
        queue = {entrant.id: entrant for entrant in free}
        everyone = {entrant.id for entrant in playing}
        # With no match under way, nobody else will come free, so waiting is no use.
        patient = not self._busy.isdisjoint(everyone)
        for entrant in free:
            if queue.pop(entrant.id, None) is None:
                continue
            suitable = (other for other in queue.values() if self._suits(entrant, other, everyone))
            choices = list(islice(suitable, REACH)) or ([] if patient else list(queue.values()))
            if choices:
                opponent = min(choices, key=lambda other: self._mismatch(entrant.id, other.id))
                del queue[opponent.id]
                patient = True
                yield entrant.id, opponent.id

    def _suits(self, one: Entrant, other: Entrant, everyone: set[EntryId]) -> bool:
        if other.id in one.keep_apart or one.id in other.keep_apart:
            return False
        met = self.history.met[one.id]
        if not met[other.id]:
            return True
        known = [times for entry, times in met.items() if entry in everyone]
        fewest = min(known) if len(known) == len(everyone) - 1 else 0
        return met[other.id] == fewest and self._last_opponent[one.id] != other.id

    def _mismatch(self, one: EntryId, other: EntryId) -> tuple[int, bool, bool]:
        return (
            self.history.met[one][other],
            self._last_opponent.get(one) == other,
            self._won.get(one) != self._won.get(other),
        )
