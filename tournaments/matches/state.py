"""Reading a tournament's facts into the values that the formats work on.

It takes the same few queries whatever the size of the field.
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from itertools import islice
from typing import Any

from django.db.models import Exists, OuterRef

from gameplay.games.models import Game
from tournaments import formats
from tournaments.events.models import Entry, Stage, Tournament
from tournaments.events.plans import plan_of
from tournaments.formats import model
from tournaments.matches.claims import stored_outcome
from tournaments.matches.floor import read_floor
from tournaments.matches.models import (
    Adjustment,
    ByeRequest,
    Match,
    MatchGame,
    Result,
    Side,
    SideEntry,
    Starter,
)

STARTED_GAME = (Game.Status.PLAYING, Game.Status.PAUSED, Game.Status.FINISHED)


@dataclass(frozen=True, slots=True)
class StoredSide:
    id: int
    source: model.Source
    entries: tuple[int, ...] | None
    bots: int


@dataclass(slots=True)
class StoredMatch:
    """What the database last derived for a match, for `settle` to compare with."""

    id: int
    status: str
    called: bool
    pinned: bool
    table: int | None
    walkover: dict[str, Any] | None
    sides: list[StoredSide]
    place_in_line: int | None
    starts_at: datetime | None
    pending: str | None = None
    ended_at: datetime | None = None


@dataclass
class StageState:
    stage: Stage
    facts: model.Stage
    matches: dict[str, StoredMatch] = field(default_factory=dict)

    @cached_property
    def lineups(self) -> dict[str, formats.Lineup]:
        return formats.resolve(self.facts)

    @cached_property
    def fixtures(self) -> dict[str, model.Fixture]:
        return {fixture.key: fixture for fixture in self.facts.fixtures}

    @property
    def format(self) -> formats.Format[Any]:
        return formats.FORMATS[self.stage.format]

    @property
    def field_ids(self) -> list[int]:
        return [entrant.id for entrant in self.facts.entrants]


def read_stages(tournament: Tournament, first: int = 1) -> list[StageState]:
    """The stages that have started, from this one on."""
    started = tournament.stages.filter(number__gte=first).exclude(started_at=None)
    return [read_stage(tournament, stage) for stage in started]


def read_current(tournament: Tournament) -> StageState:
    """The stage being played, or the last one played."""
    return read_stage(tournament, tournament.stages.exclude(started_at=None).latest("number"))


def read_stage(tournament: Tournament, stage: Stage) -> StageState:
    matches, fixtures = _read_matches(stage)
    entrants = _read_entrants(stage, matches)
    facts = model.Stage(_plan(tournament, stage), entrants, fixtures, stage.closed)
    return StageState(stage, facts, matches)


def _plan(tournament: Tournament, stage: Stage) -> model.Plan:
    """A queue pairs entries only as tables free up, so it has to know the size of the room."""
    plan = plan_of(tournament, stage)
    if not formats.FORMATS[stage.format].has_queue:
        return plan
    floor = read_floor(tournament)
    if floor.table_count is None:
        return plan
    tables = len(list(islice(floor.numbers(), stage.options.get("tables"))))
    return replace(plan, options={**plan.options, "tables": tables})


def _read_matches(stage: Stage) -> tuple[dict[str, StoredMatch], tuple[model.Fixture, ...]]:
    # A game starts without the tournament's lock, so it may be ahead of `pinned`.
    under_way = MatchGame.objects.filter(
        match=OuterRef("pk"), state=MatchGame.State.OPEN, game__status__in=STARTED_GAME
    )
    rows = list(
        Match.objects.filter(round__stage=stage)
        .exclude(key="")
        .annotate(under_way=Exists(under_way))
        .order_by("round__number", "position")
        .values(*_MATCH_COLUMNS)
    )
    results: dict[int, list[Result]] = defaultdict(list)
    live = (Result.Status.CONFIRMED, *Result.PENDING)
    for result in Result.objects.filter(match__round__stage=stage, status__in=live).defer("sheets"):
        results[result.match_id].append(result)
    # Read last, so that a page, which takes no lock, never finds a new match without its sides.
    sides = _read_sides(stage)
    matches, fixtures = {}, []
    for row in rows:
        stored = matches[row["key"]] = StoredMatch(
            row["id"],
            row["status"],
            row["called"],
            row["pinned"],
            row["table__number"],
            row["walkover"],
            sides[row["id"]],
            row["place_in_line"],
            row["starts_at"],
        )
        outcome = None
        for result in results.get(stored.id, ()):
            if result.status == Result.Status.CONFIRMED:
                outcome, stored.ended_at = stored_outcome(result), result.confirmed_at
            else:
                stored.pending = result.status
        fixtures.append(_fixture(row, stored, outcome))
    return matches, tuple(fixtures)


_MATCH_COLUMNS = (
    *("id", "key", "round__number", "position", "group", "bracket", "playoff", "note", "bye"),
    *("pinned", "under_way", "onward_places", "status", "called", "table__number", "walkover"),
    *("place_in_line", "starts_at"),
)


def _fixture(row: Any, stored: StoredMatch, outcome: model.Outcome | None) -> model.Fixture:
    begun = row["pinned"] or row["under_way"]
    return model.Fixture(
        key=row["key"],
        round=row["round__number"],
        position=row["position"],
        sources=tuple(side.source for side in stored.sides),
        group=row["group"],
        bracket=model.Bracket(row["bracket"]) if row["bracket"] else None,
        bye=model.Bye(**row["bye"]) if row["bye"] else None,
        playoff=row["playoff"],
        note=row["note"],
        pinned=tuple(side.entries or () for side in stored.sides) if begun else None,
        outcome=outcome,
        onward_places=tuple(row["onward_places"]) if row["onward_places"] else None,
    )


def _read_sides(stage: Stage) -> dict[int, list[StoredSide]]:
    entries: dict[int, tuple[int, ...]] = defaultdict(tuple)
    members = SideEntry.objects.filter(side__match__round__stage=stage)
    for side_id, entry_id in members.values_list("side_id", "entry_id"):
        entries[side_id] += (entry_id,)
    sides = defaultdict(list)
    rows = Side.objects.filter(match__round__stage=stage).values_list(
        "id", "match_id", "seeds", "from_match", "from_place", "known", "bots"
    )
    for pk, match_id, seeds, from_match, from_place, known, bots in rows:
        source: model.Source = model.Seeded(tuple(seeds)) if seeds else model.Nobody()
        if from_place:
            source = model.Placed(from_match, from_place)
        sides[match_id].append(StoredSide(pk, source, entries[pk] if known else None, bots))
    return sides


def source_columns(source: model.Source) -> dict[str, Any]:
    """A source as a Side stores it."""
    placed = source if isinstance(source, model.Placed) else None
    return {
        "seeds": list(source.seeds) if isinstance(source, model.Seeded) else [],
        "from_match": placed.fixture if placed else "",
        "from_place": placed.place if placed else None,
    }


def _read_entrants(stage: Stage, matches: dict[str, StoredMatch]) -> tuple[model.Entrant, ...]:
    adjustments: dict[int, float] = defaultdict(float)
    for adjustment in Adjustment.objects.filter(stage=stage):
        adjustments[adjustment.entry_id] += adjustment.points
    byes: dict[int, dict[int, float]] = defaultdict(dict)
    for request in ByeRequest.objects.filter(stage=stage):
        byes[request.entry_id][request.round] = request.points
    apart: dict[int, set[int]] = defaultdict(set)
    pairs = Entry.objects.filter(tournament=stage.tournament_id, keep_apart__isnull=False)
    for one, other in pairs.values_list("id", "keep_apart"):
        apart[one].add(other)
    freed_at: dict[int, float] = defaultdict(float)
    for match in matches.values():
        for entry_id in (e for side in match.sides for e in side.entries or () if match.ended_at):
            freed_at[entry_id] = max(freed_at[entry_id], _moment(match.ended_at))

    entrants = []
    for starter in Starter.objects.filter(stage=stage).select_related("entry"):
        entry = starter.entry
        gone = entry.withdrawn_in is not None and entry.withdrawn_in <= stage.number
        # All who were there at the start have waited equally long.
        queued_at = max(map(_moment, (entry.queued_at, stage.started_at)))
        entrants.append(
            model.Entrant(
                id=entry.pk,
                seed=starter.seed,
                withdrawal_order=entry.withdrawal_order if gone else None,
                disqualified=gone and entry.status == Entry.Status.DISQUALIFIED,
                annulled=entry.annulled and entry.withdrawn_in == stage.number,
                adjustment=adjustments[entry.pk],
                resting=entry.resting,
                queue_order=round(1000 * max(queued_at, freed_at[entry.pk])),
                requested_byes=byes.get(entry.pk, {}),
                keep_apart=frozenset(apart.get(entry.pk, ())),
            )
        )
    return tuple(entrants)


def _moment(time: datetime | None) -> float:
    return time.timestamp() if time else 0
