"""Counting a tournament's standings afresh, and storing them."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from tournaments import formats
from tournaments.events.changes import lock_tournament, touch
from tournaments.events.entries import with_players
from tournaments.events.models import Tournament
from tournaments.formats.model import Stage
from tournaments.matches.models import Adjustment
from tournaments.matches.state import StageState, read_stages
from tournaments.standings.models import Standings

Json = dict[str, Any]

# Sent after commit, with `tournament_id`.
standings_counted = Signal()

# A stream of changes that never lets up is still counted after this many.
MOST_UNCOUNTED = 25


def stale_tournaments() -> QuerySet[Tournament]:
    counted = Standings.objects.filter(
        tournament=OuterRef("pk"), stage=Standings.OVERALL, version=OuterRef("history_revision")
    )
    return Tournament.objects.filter(~Exists(counted))


def recount_unless_overtaken(tournament_id: int, revision: int | None = None) -> None:
    """Each change asks for a count, so of a burst only the last need get one."""
    found = stale_tournaments().filter(pk=tournament_id).values_list("history_revision", flat=True)
    if (latest := found.first()) is None:
        return
    revision = revision or latest
    if latest == revision:
        # Waiting for the lock shows whether another change is being made just now.
        with transaction.atomic():
            latest = lock_tournament(tournament_id).history_revision
    recent = Standings.objects.filter(tournament=tournament_id, version__gt=latest - MOST_UNCOUNTED)
    if latest == revision or not recent.exists():
        recount(tournament_id)


def recount(tournament_id: int) -> None:
    """The facts are read under the lock, but ranked outside it, so that play need not wait."""
    with transaction.atomic():
        tournament = lock_tournament(tournament_id)
        states = read_stages(tournament)
        entries = list(tournament.entries.prefetch_related(with_players()))
        adjustments = list(Adjustment.objects.filter(stage__tournament=tournament))

    names = {entry.pk: entry.name for entry in entries}
    described = {
        entry.pk: {
            "id": entry.pk,
            "name": entry.name,
            "players": [player.name for player in entry.players],
            "status": entry.status,
        }
        for entry in entries
    }
    numbers = {state.stage.pk: state.stage.number for state in states}
    adjusted: dict[tuple[int, int], list[Json]] = defaultdict(list)
    for each in adjustments:
        note = {"points": each.points, "reason": each.reason}
        adjusted[numbers.get(each.stage_id, 0), each.entry_id].append(note)

    def as_json(row: formats.Row, stage: int) -> Json:
        return _row(row, stage, described[row.entry], adjusted.get((stage, row.entry), []))

    facts = [_public_facts(state) for state in states]
    tables = {
        number: [as_json(row, number) for row in formats.rank(stage, names)]
        for number, stage in enumerate(facts, start=1)
    }
    tables[Standings.OVERALL] = (
        tables[1]
        if len(facts) == 1
        else [as_json(row, row.stage) for row in formats.overall(facts, names)]
    )
    winner = formats.champion(facts) if tournament.status == Tournament.Status.FINISHED else None
    _store(tournament, tables, described[winner] if winner else None)


def _public_facts(state: StageState) -> Stage:
    """Scores from a duplicate round still in play would tell other tables how the cards lie."""
    if not state.format.same_deals:
        return state.facts
    fixtures = state.facts.fixtures
    sealed = {f.round for f in fixtures if state.lineups[f.key].state is formats.State.READY}
    shown = (replace(f, outcome=None) if f.round in sealed else f for f in fixtures)
    return replace(state.facts, fixtures=tuple(shown))


def _row(row: formats.Row, stage: int, entry: Json, adjustments: list[Json]) -> Json:
    return {
        "rank": row.rank,
        "group": row.group,
        "stage": stage,
        "entry": entry,
        "played": row.played,
        "wins": row.wins,
        "draws": row.draws,
        "losses": row.losses,
        "points": row.points,
        "points_for": row.points_for,
        "points_against": row.points_against,
        "matchpoints": row.matchpoints,
        "adjustments": adjustments,
        "tiebreaks": dict(row.tiebreaks),
        "decided_by": row.decided_by,
        "reason": row.reason,
        "working": {name: list(lines) for name, lines in row.working.items()},
    }


@transaction.atomic
def _store(counted: Tournament, tables: dict[int, list[Json]], champion: Json | None) -> None:
    tournament = lock_tournament(counted.pk)
    if tournament.standings.filter(version__gte=counted.history_revision).exists():
        return
    tournament.standings.all().delete()
    Standings.objects.bulk_create(
        Standings(
            tournament=tournament,
            stage=stage,
            version=counted.history_revision,
            status=counted.status,
            rows=rows,
            champion=champion,
            updated_at=timezone.now(),
        )
        for stage, rows in tables.items()
    )
    touch(tournament)
    announce = partial(standings_counted.send_robust, Standings, tournament_id=tournament.pk)
    transaction.on_commit(announce)
