"""Entering and seeding the field, before the start or after."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid
from tournaments.events.changes import lock_as_organizer, lock_tournament, record, require_running
from tournaments.events.check_in import mark_party, party_of
from tournaments.events.entries import Team, create_entries
from tournaments.events.models import Entry, Party, Tournament
from tournaments.events.partners import add_waiting_player
from tournaments.events.people import Who
from tournaments.events.waitlist import move_up, set_status
from tournaments.matches import drawing, progress, undoing
from tournaments.matches.late_entries import seat_late
from tournaments.matches.seeding import field_in_order
from tournaments.matches.state import read_current
from tournaments.matches.withdrawals import reinstate
from tournaments.players.clubs import require_organizer
from tournaments.players.models import Player
from tournaments.players.roles import Power


@transaction.atomic
def enter_teams(
    *, tournament: Tournament, teams: Sequence[Team], by: Player, recognise: bool = False
) -> list[Entry]:
    """After the start, a team is let in only if the draw has room for it.

    With `recognise`, a player's name is taken to mean the club's member of that name.
    """
    return _enter_teams(lock_as_organizer(tournament.pk, by), teams, by, recognise=recognise)


def _enter_teams(
    tournament: Tournament, teams: Sequence[Team], by: Player, *, recognise: bool
) -> list[Entry]:
    if not tournament.is_being_set_up:
        require_running(tournament)
    entries = create_entries(tournament, teams, recognise=recognise)
    record(tournament, by, *(_("Entered %s.") % entry.name for entry in entries))
    if not tournament.is_being_set_up:
        for entry in entries:
            entry.seed = (tournament.entries.aggregate(last=Max("seed"))["last"] or 0) + 1
            entry.save(update_fields=["seed"])
            seat_late(tournament, entry, needs_bye=False)
    move_up(tournament)
    return entries


@transaction.atomic
def add_walk_in(
    *, tournament: Tournament, people: Sequence[Who], by: Player, name: str = "", paid: bool = False
) -> Party:
    """A team, or one player to be paired, checked in at once. The cap does not bind the door."""
    tournament = lock_as_organizer(tournament.pk, by, Power.WORK_DOOR)
    if any(who.email or who.phone for who in people):
        require_organizer(by, tournament.club_id, Power.SEE_CONTACTS)
    if len(people) == 1 < tournament.team_size:
        player = add_waiting_player(tournament, people[0], by)
    else:
        team = Team(people, name)
        player = _enter_teams(tournament, [team], by, recognise=True)[0].players[0]
    return mark_party(
        tournament=tournament, player=player, checked_in=True, paid=paid or None, by=by
    )


@transaction.atomic
def let_in(*, tournament: Tournament, player: Player, by: Player) -> Party:
    """Give a place, whatever the cap, to a wait-listed or absent player and their team."""
    tournament = lock_as_organizer(tournament.pk, by)
    party = party_of(tournament, player)
    if party is None or party.status not in Entry.OUTSIDE:
        raise Conflict(_("They are not waiting for a place."))
    if isinstance(party, Entry):
        return reinstate(entry=party, by=by)
    set_status([party], Entry.Status.ACTIVE)
    record(tournament, by, _("Let %s in.") % party.name)
    return party


@transaction.atomic
def reseed(
    *, tournament: Tournament, order: Sequence[int] | Tournament.Seeding, by: Player
) -> Tournament:
    """Seed by a list of entry ids, at random or by rating. A draw with no result is made again.

    The start then keeps this order, unless it too was to seed by rating.
    """
    tournament = lock_as_organizer(tournament.pk, by)
    entries = {entry.pk: entry for entry in tournament.entries.filter(status=Entry.Status.ACTIVE)}
    started = not tournament.is_being_set_up
    if started:
        state = read_current(tournament)
        if state.stage.number > 1 or any(undoing.has_result(state, key) for key in state.matches):
            raise Conflict(_("A result is in, so the seeds cannot change."), code="has_result")
        require_running(tournament)
    if order != Tournament.Seeding.RATING or tournament.seeding != Tournament.Seeding.RATING:
        tournament.seeding = Tournament.Seeding.LISTED
        tournament.save(update_fields=["seeding"])
    if isinstance(order, Tournament.Seeding):
        order = [entry.pk for entry in field_in_order(tournament, order)]
    if sorted(order) != sorted(entries):
        sentence = _("List each of the %d active entries once.") % len(entries)
        raise Invalid(sentence, fields={"order": sentence})
    progress.save_seeds(tournament, [entries[entry_id] for entry_id in order])
    record(tournament, by, _("Changed the seeding."))
    if started:
        drawing.take_back_stage(state.stage)
        progress.draw_first_stage(tournament, by)
    return tournament


@transaction.atomic
def set_resting(*, entry: Entry, resting: bool, by: Player) -> Entry:
    """In open play, step out of the queue or rejoin it at the back. Its own players may."""
    own = entry.places.filter(player=by).exists()
    tournament = lock_tournament(entry.tournament_id)
    if not own:
        require_organizer(by, tournament.club_id)
    require_running(tournament)
    if not read_current(tournament).format.has_queue:
        raise Conflict(_("Only open play has a queue to rest from."))
    entry.refresh_from_db()
    if entry.resting != resting:
        entry.resting, entry.queued_at = resting, timezone.now()
        entry.save(update_fields=["resting", "queued_at"])
        record(tournament, by, (_("%s is resting.") if resting else _("%s is back.")) % entry.name)
    return entry
