"""Saving a roster as entries. Importing again updates them, and never duplicates."""

from dataclasses import dataclass, field

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Invalid, TooLarge
from tournaments.events.changes import lock_as_organizer, record, require_set_up
from tournaments.events.entries import Repeated, people_of, save_lineups, with_players
from tournaments.events.models import Entry, Tournament, WaitingPlayer
from tournaments.events.people import People, Who
from tournaments.events.roster import (
    MAX_BYTES,
    Layout,
    Person,
    Roster,
    RosterEntry,
    RosterError,
    read_roster,
)
from tournaments.events.waitlist import move_up
from tournaments.players.clubs import require_organizer
from tournaments.players.models import Player
from tournaments.players.name_keys import name_key


@dataclass
class Imported:
    """`changes` says of each of the roster's entries: "new", "updated" or "unchanged"."""

    roster: Roster
    changes: list[str] = field(default_factory=list)


def import_roster(
    *, tournament: Tournament, data: bytes, by: Player, dry_run: bool, layout: Layout | None = None
) -> Imported:
    """A dry run does the whole import and takes it back, so a preview cannot promise too much."""
    require_organizer(by, tournament.club_id)
    if len(data) > MAX_BYTES:
        raise TooLarge(_("A roster has at most 5 MB."))
    try:
        roster = read_roster(data, team_size=tournament.team_size, layout=layout)
    except RosterError as error:
        raise Invalid(str(error), code="invalid_roster", fields={"file": str(error)}) from error
    with transaction.atomic():
        tournament = lock_as_organizer(tournament.pk, by)
        require_set_up(tournament, _("A roster can only be imported before the start."))
        imported = _save(tournament, roster)
        counts = {kind: imported.changes.count(kind) for kind in ("new", "updated")}
        record(tournament, by, _("Imported a roster: %(new)d new, %(updated)d updated.") % counts)
        move_up(tournament)
        transaction.set_rollback(dry_run)
    return imported


def _save(tournament: Tournament, roster: Roster) -> Imported:
    existing = list(tournament.entries.prefetch_related(with_players()))
    people = people_of(tournament, recognise=True)
    people.prefer(player.pk for entry in existing for player in entry.players)
    by_name = {name_key(entry.name): entry for entry in existing}
    named_in_roster = {name_key(listed.name) for listed in roster.entries}
    # The same players under a new name are the same entry.
    renamed = {
        frozenset(player.pk for player in entry.players): entry
        for key, entry in by_name.items()
        if key not in named_in_roster
    }
    imported, lineups = Imported(roster), []
    for listed in roster.entries:
        entry = by_name.get(name_key(listed.name))
        players = _players(people, listed, entry)
        entry = entry or renamed.get(frozenset(player.pk for player in players))
        imported.changes.append(_change(entry, listed, players))
        entry = entry or Entry(tournament=tournament)
        entry.name, entry.seed = listed.name, listed.seed or entry.seed
        lineups.append((entry, players))
    alone = [people.find(_who(person)) for person in roster.unpaired]
    people.save()
    WaitingPlayer.objects.bulk_create(
        [WaitingPlayer(tournament=tournament, player=player) for player in alone],
        ignore_conflicts=True,
    )
    try:
        save_lineups(tournament, lineups)
    except Repeated as refusal:
        raise _at_row(refusal, roster.entries[refusal.index]) from None
    return imported


def _players(people: People, listed: RosterEntry, entry: Entry | None) -> list[Player]:
    # Bots are not members, so only the entry that already holds one can recognise it.
    bots: dict[tuple[str, str], Player | None]
    bots = {(p.name, p.bot_level): p for p in (entry.players if entry else ()) if p.is_bot}
    try:
        return [
            bots.pop((person.name, person.bot or ""), None) or people.find(_who(person))
            for person in listed.players
        ]
    except Invalid as refusal:
        raise _at_row(refusal, listed) from None


def _change(entry: Entry | None, listed: RosterEntry, players: list[Player]) -> str:
    if entry is None:
        return "new"
    same = (entry.name, entry.players) == (listed.name, players)
    return "unchanged" if same and listed.seed in (None, entry.seed) else "updated"


def _who(person: Person) -> Who:
    return Who(name=person.name, email=person.email, phone=person.phone, bot=person.bot or "")


def _at_row(refusal: Invalid, listed: RosterEntry) -> Invalid:
    sentence = str(RosterError(refusal.detail, listed.rows[0] if listed.rows else None))
    return Invalid(sentence, code="invalid_roster", fields={"file": sentence})
