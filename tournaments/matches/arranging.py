"""Rearranging matches that have not begun: sides, tables, times and a round's rules."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid
from tournaments import formats
from tournaments.events.changes import lock_as_organizer, record, require_running
from tournaments.events.house_rules import overlaid, stage_rules
from tournaments.events.models import Tournament
from tournaments.events.plans import check_round_rules
from tournaments.matches.claims import format_refusals
from tournaments.matches.floor import read_floor
from tournaments.matches.models import Match, Round, Side, Substitution
from tournaments.matches.online import close_tables
from tournaments.matches.settling import settle
from tournaments.matches.state import StageState
from tournaments.matches.tables import tables_numbered
from tournaments.players.models import Player

MAX_TABLE = 9999
_NOT_BEGUN = (Match.Status.WAITING, Match.Status.READY)


@transaction.atomic
def swap_sides(*, first: Side, second: Side, by: Player) -> None:
    """Exchange where two sides come from, which in a bracket may be a bye or a match's winner."""
    tournament, state = _lock(first.match.tournament_id, by)
    keys = {stored.id: key for key, stored in state.matches.items()}
    if first.match_id not in keys or second.match_id not in keys:
        raise Invalid(_("Both sides must be in the stage being played."))
    with format_refusals():
        slots = [(keys[side.match_id], side.index) for side in (first, second)]
        formats.check_swap(state.facts, *slots)
    sides = Side.objects.filter(pk__in=[first.pk, second.pk])
    sources = list(sides.values("pk", "seeds", "from_match", "from_place", "label"))
    for target, source in zip(sources, reversed(sources), strict=True):
        columns = {name: value for name, value in source.items() if name != "pk"}
        Side.objects.filter(pk=target["pk"]).update(**columns)
    ids = [first.match_id, second.match_id]
    Substitution.objects.filter(match__in=ids).delete()
    # The pairing's own remarks, and its claim to be played next, were about the old sides.
    Match.objects.filter(pk__in=ids).update(note="", called=False)
    close_tables(ids)
    facts = {"first": first.match, "second": second.match}
    record(tournament, by, _("Swapped a side of %(first)s with one of %(second)s.") % facts)
    settle(tournament)


@transaction.atomic
def move_to_table(*, match: Match, number: int, by: Player) -> None:
    """A match of the same round, or one just called, that has the table gets this one's."""
    tournament, _state = _lock(match.tournament_id, by)
    this, floor = Match.objects.filter(pk=match.pk), read_floor(tournament)
    # People at a real table can pick up their cards and move.
    moving = None if tournament.is_online else this.filter(status=Match.Status.PLAYING).first()
    match = moving or _not_begun(this)[0]
    if not 1 <= number <= (floor.table_count or MAX_TABLE):
        raise Invalid(_("Tables are numbered from 1 to %d.") % (floor.table_count or MAX_TABLE))
    table = tables_numbered(tournament, [number])[number]
    if not table.in_use:
        raise Conflict(_("%s is out of use.") % table)
    there = table.matches.exclude(pk=match.pk).filter(
        status__in=(Match.Status.WAITING, *Match.OPEN)
    )
    rivals = there.filter(round=match.round_id)
    if match.called:
        rivals |= there.filter(called=True)
    if rivals.exclude(status__in=_NOT_BEGUN).exists():
        raise Conflict(_("A match is being played at table %d.") % number)
    others = list(rivals.values_list("pk", flat=True))
    Match.objects.filter(pk__in=[match.pk, *others]).update(table=None)
    Match.objects.filter(pk=match.pk).update(table=table)
    # A table that was only planned for this match may still be held by an earlier one.
    if not tournament.matches.filter(called=True, table=match.table_id).exists():
        Match.objects.filter(pk__in=others[:1]).update(table=match.table_id)
    if match.place_in_line:
        # It has no table to give, so the match that it displaces goes to the head of the line.
        Match.objects.filter(pk__in=others, called=True).update(called=False, place_in_line=1)
    record(
        tournament,
        by,
        _("Moved %(match)s to table %(number)d.") % {"match": match, "number": number},
    )
    settle(tournament)


@transaction.atomic
def schedule_match(*, match: Match, starts_at: datetime | None, by: Player) -> None:
    """With no time, a match is played as soon as its sides are free."""
    tournament, _state = _lock(match.tournament_id, by)
    set_time(tournament, _not_begun(Match.objects.filter(pk=match.pk)), starts_at)
    record(tournament, by, _("Changed the time of %s.") % match)


@transaction.atomic
def schedule_round(*, round: Round, starts_at: datetime | None, by: Player) -> None:
    """Set the time of each of the round's matches that has not begun."""
    tournament, _state = _lock(round.stage.tournament_id, by)
    set_time(tournament, _not_begun(round.matches.all()), starts_at)
    record(tournament, by, _("Changed the time of %s.") % round.name)


@transaction.atomic
def set_round_rules(*, round: Round, rules: Mapping[str, Any], by: Player) -> None:
    """`rules` are the differences from the stage's, or a rule set that names its preset."""
    tournament, state = _lock(round.stage.tournament_id, by)
    if round.stage_id != state.stage.pk or round.matches.filter(pinned=True).exists():
        raise Conflict(_("%s has begun, so its rules cannot change.") % round.name)
    chosen = overlaid(stage_rules(tournament, state.stage), rules)
    check_round_rules(tournament, state.stage, chosen)
    Round.objects.filter(pk=round.pk).update(rules=chosen.to_json())
    close_tables(list(round.matches.filter(called=True).values_list("pk", flat=True)))
    record(tournament, by, _("Changed the rules of %s.") % round.name)


def _lock(tournament_id: int, by: Player) -> tuple[Tournament, StageState]:
    tournament = lock_as_organizer(tournament_id, by)
    require_running(tournament)
    # Settling first catches any game that started a moment ago.
    return tournament, settle(tournament)


def _not_begun(matches: QuerySet[Match]) -> list[Match]:
    found = list(matches.filter(status__in=_NOT_BEGUN))
    if not found:
        raise Conflict(_("Only a match that has not begun can be rearranged."))
    return found


def set_time(tournament: Tournament, matches: list[Match], starts_at: datetime | None) -> None:
    """For matches of a locked, running tournament that have not begun."""
    Match.objects.filter(pk__in=[match.pk for match in matches]).update(starts_at=starts_at)
    if starts_at and starts_at > timezone.now():
        close_tables([match.pk for match in matches if match.called])
    settle(tournament)
