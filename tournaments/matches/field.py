"""Changing who is in a tournament, before its start or after."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid
from tournaments import formats
from tournaments.events.changes import lock_as_organizer, lock_tournament, record, require_running
from tournaments.events.check_in import mark_party, party_of
from tournaments.events.entries import Team, create_entries
from tournaments.events.models import Entry, Party, Tournament
from tournaments.events.partners import add_waiting_player
from tournaments.events.people import Who
from tournaments.events.waitlist import move_up, set_status
from tournaments.matches import corrections, drawing, progress
from tournaments.matches.claims import format_refusals
from tournaments.matches.models import Match, Side, Starter
from tournaments.matches.seeding import field_in_order
from tournaments.matches.settling import settle
from tournaments.matches.state import read_current, read_stage, source_columns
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
            _seat_late(tournament, entry, needs_bye=False)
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
def buy_back(*, entry: Entry, by: Player) -> None:
    """Give an entry that is out another life, in a bye whose next match has not begun."""
    tournament = lock_as_organizer(entry.tournament_id, by)
    require_running(tournament)
    entry.refresh_from_db()
    if entry.status != Entry.Status.ACTIVE:
        raise Conflict(_("%s has left the tournament. Reinstate them first.") % entry.name)
    record(tournament, by, _("%s bought back in.") % entry.name)
    _seat_late(tournament, entry, needs_bye=True)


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
        if state.stage.number > 1 or any(progress.has_result(state, key) for key in state.matches):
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
def withdraw(*, entry: Entry, by: Player, disqualified: bool = False, annul: bool = False) -> Entry:
    """Its remaining matches are forfeits. With `annul`, none of its matches counts for anyone."""
    tournament = lock_as_organizer(entry.tournament_id, by)
    entry.refresh_from_db()
    status = Entry.Status.DISQUALIFIED if disqualified else Entry.Status.WITHDRAWN
    if (entry.status, entry.annulled) == (status, annul):
        return entry
    started = not tournament.is_being_set_up
    if started:
        require_running(tournament, or_finished=disqualified)
    last_start = entry.starts.select_related("stage").order_by("stage__number").last()
    if annul:
        _require_annullable(tournament, last_start)
    if entry.status == Entry.Status.ACTIVE:
        entry.withdrawn_in = last_start.stage.number if last_start else 1
        so_far = tournament.entries.aggregate(last=Max("withdrawal_order"))["last"]
        entry.withdrawal_order = (so_far or 0) + 1
    entry.status, entry.annulled = status, annul or entry.annulled
    entry.save()
    sentence = _("Disqualified %s.") if disqualified else _("Withdrew %s.")
    annulled = _(" Its results are annulled.") if annul else ""
    record(tournament, by, sentence % entry.name + annulled)
    if started:
        settle(tournament)
    move_up(tournament)
    return entry


@transaction.atomic
def reinstate(*, entry: Entry, by: Player, void_later: bool = False) -> Entry:
    """Take back a withdrawal. The matches that it forfeited are to be played after all.

    It also lets in an entry that is wait-listed or was absent, whatever the cap.
    """
    tournament = lock_as_organizer(entry.tournament_id, by)
    entry.refresh_from_db()
    if entry.status == Entry.Status.ACTIVE:
        return entry
    before = None
    if not tournament.is_being_set_up:
        require_running(tournament, or_finished=True)
        before = read_stage(tournament, tournament.stages.get(number=entry.withdrawn_in or 1))
    sentence = _("Let %s in.") if entry.status in Entry.OUTSIDE else _("Reinstated %s.")
    entry.status, entry.annulled = Entry.Status.ACTIVE, False
    entry.withdrawn_in = entry.withdrawal_order = None
    entry.save()
    record(tournament, by, sentence % entry.name)
    if before and not entry.starts.exists():
        _seat_late(tournament, entry, needs_bye=False)
    elif before:
        corrections.follow(tournament, before, corrections.Later.VOID if void_later else None)
        settle(tournament, before.stage.number)
    return entry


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


def _require_annullable(tournament: Tournament, last_start: Starter | None) -> None:
    if last_start is None or not formats.FORMATS[last_start.stage.format].can_annul:
        raise Invalid(_("Results can be annulled only in a round robin that has started."))
    later = tournament.stages.filter(number__gt=last_start.stage.number)
    if later.exclude(started_at=None).exists():
        raise Conflict(_("The next stage has begun, so these results can no longer be annulled."))


def _seat_late(tournament: Tournament, entry: Entry, *, needs_bye: bool) -> None:
    state = read_current(tournament)
    byes = formats.open_byes(state.facts)
    joins_later_rounds = not needs_bye and formats.admits_late_entry(state.facts)
    if not (byes or joins_later_rounds) or (state.stage.number > 1 and not needs_bye):
        raise Conflict(_("The draw has no free bye or later round to take."), code="no_room")
    seed = len(state.field_ids) + 1
    starter = Starter.objects.get_or_create(stage=state.stage, entry=entry, defaults={"seed": seed})
    if byes:
        state = read_current(tournament)
        key, index = byes[0]
        with format_refusals():
            fixture = formats.take_bye(state.facts, byes[0], starter[0].seed)
        match_id = state.matches[key].id
        Match.objects.filter(pk=match_id).update(bye=None)
        columns = source_columns(fixture.sources[index])
        Side.objects.update_or_create(match_id=match_id, index=index, defaults=columns)
    settle(tournament)
