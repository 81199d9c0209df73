"""Checking in, from a player's own page or at the door, and dropping those who did not."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, NotFound
from tournaments.events.changes import lock_as_organizer, lock_tournament, record, require_set_up
from tournaments.events.models import Entry, Party, Tournament
from tournaments.events.waitlist import admit, move_up, parties, set_status
from tournaments.players.models import Player
from tournaments.players.roles import Power
from tournaments.players.sanctions import require_good_standing


def check_in_is_open(tournament: Tournament) -> bool:
    """With no start time, it is open for as long as the tournament is."""
    if tournament.status != Tournament.Status.OPEN or tournament.check_in_minutes is None:
        return False
    opens_at = tournament.check_in_opens_at
    return opens_at is None or opens_at <= timezone.now()


def check_ins_due(player: Player) -> list[Tournament]:
    """The tournaments that are waiting for this player to check in, soonest first."""
    entries = Entry.objects.filter(places__player=player)
    owing = Q()
    for own in (entries.order_by(), player.waiting.order_by()):
        owing |= Q(
            pk__in=own.filter(status__in=Entry.EXPECTED, checked_in_at=None).values("tournament")
        )
    found = Tournament.objects.filter(owing, status=Tournament.Status.OPEN).order_by("starts_at")
    return [tournament for tournament in found if check_in_is_open(tournament)]


def party_of(tournament: Tournament, player: Player) -> Party | None:
    entry = tournament.entries.filter(places__player=player).first()
    return entry or tournament.waiting.filter(player=player).first()


def require_party(tournament: Tournament, player: Player) -> Party:
    """The player's own registration, unless the organizer has ruled it out."""
    party = party_of(tournament, player)
    if party is None:
        raise NotFound(_("You are not registered."), code="not_registered")
    if party.status in (Entry.Status.WITHDRAWN, Entry.Status.DISQUALIFIED):
        raise Conflict(_("The organizer has taken %s out of the tournament.") % party.name)
    return party


@transaction.atomic
def check_in(*, tournament: Tournament, by: Player) -> Party:
    """Either partner checks the team in."""
    tournament = lock_tournament(tournament.pk)
    party = require_party(tournament, by)
    require_set_up(tournament, _("Check-in has closed."))
    if tournament.check_in_minutes is None:
        raise Conflict(_("This tournament has no check-in."), code="check_in_closed")
    if not check_in_is_open(tournament):
        raise Conflict(_("Check-in has not opened yet."), code="check_in_closed")
    require_good_standing(by, tournament.club)
    _set_present(tournament, party, True, by)
    return party


@transaction.atomic
def mark_party(
    *,
    tournament: Tournament,
    player: Player,
    by: Player,
    checked_in: bool | None = None,
    paid: bool | None = None,
) -> Party:
    """At the door, at any time: the entry that this player is in, or the player alone."""
    tournament = lock_as_organizer(tournament.pk, by, Power.WORK_DOOR)
    party = party_of(tournament, player)
    if party is None:
        raise NotFound(_("That player is not registered."), code="not_registered")
    if checked_in is not None:
        _set_present(tournament, party, checked_in, by)
    if paid is not None and paid != party.paid:
        party.paid = paid
        party.save(update_fields=["paid"])
        sentence = _("Marked %s as paid.") if paid else _("Marked %s as unpaid.")
        record(tournament, by, sentence % party.name)
    return party


def absentees(tournament: Tournament) -> list[Party]:
    """Those expected who have not checked in. A team of bots is always there."""
    with_people = set(
        tournament.places.filter(player__bot_level="").values_list("entry", flat=True)
    )
    return [
        party
        for party in parties(tournament, *Entry.EXPECTED)
        if party.checked_in_at is None and (not isinstance(party, Entry) or party.pk in with_people)
    ]


@transaction.atomic
def drop_absent(*, tournament: Tournament, by: Player) -> list[Party]:
    """Their places go to the wait-list. One who checks in later is back, if there is room."""
    tournament = lock_as_organizer(tournament.pk, by)
    require_set_up(tournament, _("Withdraw them instead."))
    dropped = drop_absentees(tournament, by)
    move_up(tournament)
    return dropped


def drop_absentees(tournament: Tournament, by: Player | None) -> list[Party]:
    dropped = absentees(tournament)
    set_status(dropped, Entry.Status.ABSENT)
    if dropped:
        sentence = _("Dropped %s, who did not check in.")
        record(tournament, by, *(sentence % party.name for party in dropped))
    return dropped


def _set_present(tournament: Tournament, party: Party, present: bool, by: Player) -> None:
    if present == (party.checked_in_at is not None):
        return
    party.checked_in_at = timezone.now() if present else None
    if present and party.status == Entry.Status.ABSENT:
        party.status = Entry.Status.WAITLISTED
    party.save(update_fields=["checked_in_at", "status"])
    if party.status == Entry.Status.WAITLISTED and tournament.is_being_set_up:
        admit(tournament, [party])
    sentence = _("%s checked in.") if present else _("Took back the check-in of %s.")
    record(tournament, by, sentence % party.name)
