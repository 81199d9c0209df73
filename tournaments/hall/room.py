"""Arranging the room: how many tables it has, their names, and who must stay at one."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid, NotFound
from tournaments.events.changes import lock_as_organizer, record
from tournaments.events.models import Entry, Tournament
from tournaments.matches.arranging import move_to_table
from tournaments.matches.floor import read_floor
from tournaments.matches.models import Match, Table
from tournaments.matches.models.tables import TABLE_NAME_LENGTH
from tournaments.matches.settling import settle
from tournaments.matches.state import read_current
from tournaments.matches.tables import plan_tables, room_of, room_tables, tables_numbered
from tournaments.players.models import Player
from tournaments.players.names import clean_name

MAX_TABLES = 2048
MAX_CONFIRM_MINUTES = 7 * 24 * 60


@dataclass(frozen=True, slots=True)
class TableSetting:
    name: str
    in_use: bool
    # An entry that cannot move. It gives up any other table that it had.
    fixed_for: Entry | None


def line_of(tournament: Tournament) -> QuerySet[Match]:
    """The matches that wait for a table, in the order in which they will get one."""
    waiting = tournament.matches.filter(place_in_line__isnull=False, status__in=Match.OPEN)
    return waiting.order_by("place_in_line")


@transaction.atomic
def set_table_count(*, tournament: Tournament, table_count: int | None, by: Player) -> None:
    """None means as many as are needed."""
    tournament = _lock(tournament.pk, by)
    room = room_of(tournament)
    if table_count == room.table_count:
        return
    if table_count is not None:
        _check_range("table_count", table_count, MAX_TABLES)
        lost = tournament.tables.filter(number__gt=table_count, fixed_for__isnull=False).first()
        if lost:
            raise Conflict(_still_fixed(lost))
        tables_numbered(tournament, range(1, table_count + 1))
    room.table_count = table_count
    room.save()
    _reseat(tournament)
    unlimited = _("The room has as many tables as are needed.")
    record(tournament, by, _("Tables in the room: %d.") % table_count if table_count else unlimited)


@transaction.atomic
def set_confirm_minutes(*, tournament: Tournament, minutes: int | None, by: Player) -> None:
    """How long a player's report waits before it confirms itself. None means that it never does."""
    tournament = _lock(tournament.pk, by)
    room = room_of(tournament)
    if minutes == room.confirm_minutes:
        return
    if minutes is not None:
        _check_range("confirm_minutes", minutes, MAX_CONFIRM_MINUTES)
    room.confirm_minutes = minutes
    room.save()
    never = _("Reports no longer confirm themselves.")
    after = _("Reports confirm themselves after %d minutes.")
    record(tournament, by, after % minutes if minutes else never)


@transaction.atomic
def set_table(*, table: Table, setting: TableSetting, by: Player) -> Table:
    """A match that has begun at a table is finished there, even if it goes out of use."""
    tournament = _lock(table.tournament_id, by)
    found = room_tables(tournament).filter(pk=table.pk).first()
    if found is None:
        raise NotFound(_("The room no longer has that table."))
    table, entry = found, setting.fixed_for
    was = TableSetting(table.name, table.in_use, table.fixed_for)
    table.name = _checked_name(table, setting.name)
    table.in_use, table.fixed_for = setting.in_use, entry
    if entry:
        _check_fixed(tournament, table, entry)
        tournament.tables.filter(fixed_for=entry).update(fixed_for=None)
    table.save()
    if (was.in_use, was.fixed_for) != (table.in_use, entry):
        _reseat(tournament)
    if changes := _changes(was, table):
        record(tournament, by, *changes)
    if entry and entry != was.fixed_for:
        _bring_home(entry, table, by)
    return table


def _lock(tournament_id: int, by: Player) -> Tournament:
    tournament = lock_as_organizer(tournament_id, by)
    if tournament.is_online:
        raise Conflict(_("This event is played online, so it has no room to arrange."))
    return tournament


def _check_range(field: str, number: int, most: int) -> None:
    if not 1 <= number <= most:
        sentence = _("Give a number from 1 to %d, or leave it empty.") % most
        raise Invalid(sentence, fields={field: sentence})


def _checked_name(table: Table, typed: str) -> str:
    name = clean_name(typed) if typed.strip() else ""
    others = Table.objects.filter(tournament=table.tournament_id).exclude(pk=table.pk)
    if len(name) > TABLE_NAME_LENGTH:
        sentence = _("A table's name has at most %d characters.") % TABLE_NAME_LENGTH
    elif name and name.casefold() in {str(other).casefold() for other in others}:
        sentence = _("Another table is already called %s.") % name
    else:
        return name
    raise Invalid(sentence, fields={"name": sentence})


def _check_fixed(tournament: Tournament, table: Table, entry: Entry) -> None:
    if entry.tournament_id != tournament.pk:
        sentence = _("Choose an entry of this tournament.")
        raise Invalid(sentence, fields={"fixed_for": sentence})
    if not table.in_use or table.number > (room_of(tournament).table_count or table.number):
        raise Conflict(_still_fixed(table))


def _still_fixed(table: Table) -> str:
    sentence = _("%(table)s has to stay in use while it is kept for %(entry)s.")
    return sentence % {"table": table, "entry": table.fixed_for}


def _changes(was: TableSetting, table: Table) -> Sequence[str]:
    facts = {"number": table.number, "table": table, "entry": table.fixed_for}
    in_use = _("Put %(table)s back in use.") if table.in_use else _("Took %(table)s out of use.")
    kept = (
        _("%(table)s is kept for %(entry)s.") if table.fixed_for else _("%(table)s is for anyone.")
    )
    sentences = (
        (was.name != table.name, _("Table %(number)d is now called %(table)s.")),
        (was.in_use != table.in_use, in_use),
        (was.fixed_for != table.fixed_for, kept),
    )
    return [sentence % facts for changed, sentence in sentences if changed]


def _reseat(tournament: Tournament) -> None:
    """Plan the tables of the matches still to be called afresh, and call those that now can be."""
    floor = read_floor(tournament)
    if next(floor.numbers(), None) is None:
        raise Conflict(_("At least one table has to stay in use."))
    if tournament.status != Tournament.Status.RUNNING:
        return
    state = read_current(tournament)
    unplayed = (Match.Status.WAITING, *Match.OPEN)
    fixtures = [f for f in state.facts.fixtures if state.matches[f.key].status in unplayed]
    planned = plan_tables(state, fixtures, floor)
    tables = tables_numbered(tournament, set(planned.values()))
    to_come = Match.objects.filter(round__stage=state.stage, called=False, status__in=unplayed)
    matches = list(to_come)
    for match in matches:
        # A match in the line takes the first table to free up, whichever that is.
        has_plan = match.key in planned and not match.place_in_line
        match.table = tables[planned[match.key]] if has_plan else None
    Match.objects.bulk_create(
        matches, update_conflicts=True, unique_fields=["id"], update_fields=["table"]
    )
    settle(tournament)


def _bring_home(entry: Entry, table: Table, by: Player) -> None:
    """Move the match that the entry has just been called to, if neither table has begun."""
    called = Match.objects.filter(sides__members__entry=entry, called=True, pinned=False).first()
    taken = table.matches.filter(pinned=True, status__in=Match.OPEN).exists()
    if called and called.table_id != table.pk and not taken:
        move_to_table(match=called, number=table.number, by=by)
