"""Entries of like score meet, for a set number of rounds, and nobody is knocked out."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from math import ceil

from pydantic import Field

from tournaments.formats.errors import PlanError
from tournaments.formats.history import History
from tournaments.formats.interface import (
    Format,
    FormatOptions,
    Lineups,
    Size,
    active,
    all_settled,
    last_round,
)
from tournaments.formats.ledger import keep_ledger
from tournaments.formats.model import Bye, EntryId, Fixture, Nobody, Plan, Seeded, Source, Stage
from tournaments.formats.ordering import snake_index
from tournaments.formats.swiss_lookahead import pair_round
from tournaments.formats.swiss_pairing import Contender
from tournaments.formats.swiss_tables import seat_round

MAX_ROUNDS = 64


class SwissOptions(FormatOptions):
    rounds: int | None = Field(
        None,
        ge=1,
        le=MAX_ROUNDS,
        title="Rounds",
        description="Left empty, enough to leave one entry unbeaten, and at least three.",
    )


class Swiss(Format[SwissOptions]):
    label = "Swiss"
    summary = "Everyone plays every round, against a new opponent with a like score."
    Options = SwissOptions
    default_tiebreaks = ("buchholz", *Format.default_tiebreaks)
    many_sides = True
    counts_absences = True

    def size(self, plan: Plan, entrants: int) -> Size:
        rounds = self._rounds(plan, entrants)
        most = entrants - 1 + entrants % 2
        if plan.table_sides == 2 and rounds > most:
            raise PlanError(
                f"{entrants} entries can play at most {most} Swiss round{'s' * (most > 1)} "
                f"without a rematch, not {rounds}. For more, play a round robin in which they "
                "meet twice.",
                field="options.rounds",
            )
        tables = _table_count(plan, entrants)
        if not tables:
            raise PlanError(
                f"These rules need at least {plan.table_sides} entries to fill a real table.",
                field="entries",
            )
        return Size(rounds, rounds * tables, tables)

    def draw(self, stage: Stage, lineups: Lineups) -> list[Fixture]:
        if not all_settled(lineups) or self.all_drawn(stage, lineups):
            return []
        number = last_round(stage) + 1
        history = History(stage, lineups)
        field = _contenders(stage, lineups, history)
        entrants = {entrant.id: entrant for entrant in stage.entrants}
        asked = {
            e.id: e.requested_byes[number] for e in active(stage) if number in e.requested_byes
        }
        present = [c for c in field if c.id not in asked and not entrants[c.id].resting]

        sides = stage.plan.table_sides
        if sides == 2:
            tables, idle = pair_round(present, field, self._stage_rounds(stage) - number)
        else:
            tables, idle = seat_round(present, sides, _table_count(stage.plan, len(present)))

        drawn = []
        for position, table in enumerate(tables, 1):
            seats: list[Source] = [
                Seeded((entrants[entry].seed,)) for entry in history.dealer_first(table)
            ]
            sources = (*seats, *(Nobody() for _ in range(sides - len(table))))
            apart = any(entrants[entry].keep_apart.intersection(table) for entry in table)
            note = _note(history, table, apart=apart)
            drawn.append(Fixture.in_round(number, position, sources, note=note))
        byes = {entry: Bye() for entry in idle}
        byes |= {entry: Bye(points, requested=True) for entry, points in asked.items()}
        for position, (entry, bye) in enumerate(byes.items(), len(tables) + 1):
            again = history.byes[entry] and not bye.requested
            note = "A second bye could not be avoided." if again else ""
            alone = (Seeded((entrants[entry].seed,)),)
            drawn.append(Fixture.in_round(number, position, alone, bye=bye, note=note))
        return drawn

    def all_drawn(self, stage: Stage, lineups: Lineups) -> bool:
        return last_round(stage) >= self._stage_rounds(stage) or len(active(stage)) < 2

    def admits_late_entry(self, stage: Stage, lineups: Lineups) -> bool:
        return last_round(stage) < self._stage_rounds(stage)

    def meeting_places(self, plan: Plan, entrants: int) -> list[tuple[Hashable, ...]]:
        tables = max(1, _table_count(plan, entrants))
        if plan.table_sides > 2:
            return [(snake_index(index, tables),) for index in range(entrants)]
        return [(index % tables if index < 2 * tables else None,) for index in range(entrants)]

    def _rounds(self, plan: Plan, entrants: int) -> int:
        usual = max(3, (entrants - 1).bit_length())
        if plan.table_sides == 2:
            usual = min(usual, max(1, entrants - 1 + entrants % 2))
        return self.options(plan).rounds or usual

    def _stage_rounds(self, stage: Stage) -> int:
        """Set by the field of the first round, so that late entries do not lengthen the stage."""
        first = [s for f in stage.fixtures if f.round == 1 for s in f.sources if s != Nobody()]
        return self._rounds(stage.plan, len(first) or len(stage.entrants))


def _table_count(plan: Plan, entrants: int) -> int:
    """Online, bots make up short tables of three or four. Otherwise those left over get byes."""
    if plan.online and plan.table_sides > 2 and entrants > 1:
        return ceil(entrants / plan.table_sides)
    return entrants // plan.table_sides


def _contenders(stage: Stage, lineups: Lineups, history: History) -> list[Contender]:
    """Those still in, best first."""
    ledger = keep_ledger(stage, lineups)
    apart = defaultdict(set)
    for entrant in stage.entrants:
        for other in entrant.keep_apart:
            apart[entrant.id].add(other)
            apart[other].add(entrant.id)
    nobody: Counter[EntryId] = Counter()
    field = [
        Contender(
            e.id,
            ledger[e.id].points,
            history.met.get(e.id, nobody),
            history.byes[e.id],
            frozenset(apart.get(e.id, ())),
        )
        for e in active(stage)
    ]
    return sorted(field, key=lambda contender: -contender.points)


def _note(history: History, table: tuple[EntryId, ...], *, apart: bool) -> str:
    notes = []
    if any(history.met[entry].keys() & set(table) for entry in table):
        notes.append(
            "A rematch could not be avoided." if len(table) == 2 else "Some here have met before."
        )
    if apart:
        notes.append("Entries that were to be kept apart had to meet.")
    return " ".join(notes)
