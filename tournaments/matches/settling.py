"""Rewriting all that follows from the facts: who is in each match, its status and its table.

Nothing is carried forward from one call to the next, so a correction leaves nothing behind.
"""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import formats
from tournaments.events.changes import record
from tournaments.events.models import Tournament
from tournaments.formats import Lineup, State
from tournaments.formats.model import Fixture
from tournaments.matches.claims import outcome_columns
from tournaments.matches.floor import read_floor
from tournaments.matches.models import Match, Side, SideEntry, Substitution
from tournaments.matches.online import close_tables
from tournaments.matches.state import StageState, StoredMatch, read_current, read_stages
from tournaments.matches.tables import call_matches, tables_numbered


@dataclass(slots=True)
class _Derived:
    status: str
    pinned: bool
    walkover: dict[str, Any] | None
    called: bool
    table: int | None
    place_in_line: int | None
    # It has other sides than before.
    reseated: bool = False


def settle(tournament: Tournament, first_stage: int | None = None) -> StageState:
    """Bring a locked tournament into line with its facts. Gives its current stage."""
    states = read_stages(tournament, first_stage) if first_stage else [read_current(tournament)]
    if tournament.status == Tournament.Status.CANCELLED:
        # Its caller can have seen it running, and then waited for the lock.
        return states[-1]
    # Later stages first: they give up the tables that a reopened match may need.
    for state in reversed(states):
        _settle_stage(tournament, state)
    _settle_status(tournament, states[-1])
    return states[-1]


def _settle_stage(tournament: Tournament, state: StageState) -> None:
    may_move = tournament.is_online or bool(state.stage.round_times)
    seating = call_matches(state, read_floor(tournament), may_move=may_move)
    called = seating.called
    changed: dict[int, _Derived] = {}
    sides: list[tuple[Side, tuple[int, ...]]] = []
    leaving = []
    for key, fixture in state.fixtures.items():
        stored, lineup = state.matches[key], state.lineups[key]
        new_sides = _changed_sides(stored, lineup)
        sides += new_sides
        derived = _Derived(
            status=_status(fixture, lineup, stored),
            pinned=fixture.pinned is not None,
            walkover=outcome_columns(lineup.outcome)
            if lineup.outcome and not fixture.outcome
            else None,
            called=key in called,
            table=None if key in seating.line else called.get(key, stored.table),
            place_in_line=seating.line.get(key),
            reseated=bool(new_sides) and not stored.pinned,
        )
        if stored.called and (new_sides or not derived.called):
            leaving.append(stored.id)
        was = _Derived(
            stored.status,
            stored.pinned,
            stored.walkover,
            stored.called,
            stored.table,
            stored.place_in_line,
        )
        if derived != was:
            changed[stored.id] = derived
    _save_matches(tournament, changed)
    _save_sides(sides)
    _drop_stale_substitutions([pk for pk, derived in changed.items() if derived.reseated])
    close_tables(leaving)


def _status(fixture: Fixture, lineup: Lineup, stored: StoredMatch) -> str:
    match lineup.state:
        case State.WAITING:
            return Match.Status.WAITING
        case State.DONE:
            return Match.Status.FINISHED
        case State.VOID:
            return Match.Status.VOID
    return stored.pending or (Match.Status.PLAYING if fixture.pinned else Match.Status.READY)


def _changed_sides(stored: StoredMatch, lineup: Lineup) -> list[tuple[Side, tuple[int, ...]]]:
    bots = lineup.bots or (0,) * len(lineup.sides)
    return [
        (
            Side(pk=was.id, match_id=stored.id, index=index, known=entries is not None, bots=count),
            entries or (),
        )
        for index, (was, entries, count) in enumerate(
            zip(stored.sides, lineup.sides, bots, strict=True)
        )
        if (was.entries, was.bots) != (entries, count)
    ]


def _save_matches(tournament: Tournament, changed: dict[int, _Derived]) -> None:
    if not changed:
        return
    tables = tables_numbered(tournament, {d.table for d in changed.values() if d.table})
    rows = Match.objects.filter(pk__in=changed).order_by()
    matches, now = list(rows), timezone.now()
    # Tables are given up before any is taken, or two matches would hold one for a moment.
    rows.update(called=False)
    for match in matches:
        derived = changed[match.pk]
        if not derived.called:
            match.called_at = None
        elif not match.called or derived.reseated:
            match.called_at = now
            # Byes and withdrawals can call a later round's match before the event has begun.
            if tournament.is_online and tournament.starts_at and tournament.starts_at > now:
                match.starts_at = match.starts_at or tournament.starts_at
        match.sitting += derived.reseated
        match.place_in_line = derived.place_in_line
        match.status, match.pinned, match.called = derived.status, derived.pinned, derived.called
        match.walkover = derived.walkover
        match.table = tables[derived.table] if derived.table else None
    # An upsert, because bulk_update's CASE expression takes quadratic time.
    Match.objects.bulk_create(
        matches,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[
            *("status", "pinned", "walkover", "sitting"),
            *("called", "called_at", "starts_at", "table", "place_in_line"),
        ],
    )


def _save_sides(sides: list[tuple[Side, tuple[int, ...]]]) -> None:
    rows = [side for side, _entries in sides]
    Side.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["id"], update_fields=["known", "bots"]
    )
    SideEntry.objects.filter(side__in=[side.pk for side in rows]).delete()
    SideEntry.objects.bulk_create(
        SideEntry(side_id=side.pk, entry_id=entry_id, position=position)
        for side, entries in sides
        for position, entry_id in enumerate(entries)
    )


def _drop_stale_substitutions(match_ids: list[int]) -> None:
    """Those for someone who has left the match, or by someone whose own entry has come into it."""
    if not match_ids:
        return
    here = SideEntry.objects.filter(side__match=OuterRef("match"))
    replaced, substitute = (
        Exists(here.filter(entry__places__player=OuterRef(role))) for role in ("replaced", "player")
    )
    Substitution.objects.filter(~replaced | substitute, match__in=match_ids).delete()


def _settle_status(tournament: Tournament, current: StageState) -> None:
    last = not tournament.stages.filter(number__gt=current.stage.number).exists()
    over = last and formats.is_complete(current.facts)
    status = Tournament.Status.FINISHED if over else Tournament.Status.RUNNING
    if tournament.status != status:
        tournament.status = status
        tournament.save(update_fields=["status"])
        record(tournament, None, _("The tournament finished.") if over else _("Play resumed."))
