"""What players do for themselves before the start: register, accept an invitation and leave."""

from enum import StrEnum

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Forbidden, Invalid, NotFound
from tournaments.events.changes import lock_tournament, record, require_set_up
from tournaments.events.check_in import check_in_is_open, party_of, require_party
from tournaments.events.entries import free_name, name_of, names_taken, people_of, save_lineups
from tournaments.events.models import Entry, Party, Tournament, WaitingPlayer
from tournaments.events.partners import break_up
from tournaments.events.people import Who
from tournaments.events.registration_news import tell_of_partner_joining, tell_of_partner_leaving
from tournaments.events.waitlist import admit, move_up
from tournaments.formats import MAX_ENTRIES
from tournaments.players.links import link_for
from tournaments.players.models import Membership, Player, new_link_token
from tournaments.players.name_keys import name_key
from tournaments.players.names import clean_name
from tournaments.players.sanctions import require_good_standing


class Partner(StrEnum):
    INVITE = "invite"
    ANYONE = "anyone"
    NAMED = "named"


def why_closed(tournament: Tournament) -> str:
    """Why nobody can register now, or nothing if they can."""
    if tournament.status == Tournament.Status.CANCELLED:
        return _("This tournament was cancelled.")
    due = tournament.auto_start and tournament.starts_at and tournament.starts_at <= timezone.now()
    if not tournament.is_being_set_up or due:
        return _("Registration closed when the tournament started.")
    if tournament.visibility == Tournament.Visibility.PRIVATE:
        return _("This tournament is private. Its organizer enters the players.")
    if tournament.status == Tournament.Status.DRAFT or not tournament.takes_registration:
        return _("Registration is not open.")
    return ""


def is_known(player: Player) -> bool:
    """False for someone who only tried a practice game, and could not sign in again."""
    return bool(player.username or player.created_by_id)


@transaction.atomic
def register(
    *,
    tournament: Tournament,
    who: Player | Who,
    accept_rules: bool,
    partner: Partner = Partner.ANYONE,
    partner_name: str = "",
    team_name: str = "",
) -> Party:
    """A `Who` is a guest, for real tables. Either way, the player is the result's first.

    Where entries are single players, the last three arguments are not used.
    """
    tournament = lock_tournament(tournament.pk)
    player = _newcomer(tournament, who, accept_rules)
    if party_of(tournament, player):
        raise Conflict(_("You are already registered."), code="already_registered")
    if tournament.entries.count() + tournament.waiting.count() >= MAX_ENTRIES:
        raise Conflict(_("The wait-list is full as well."), code="full")
    pairs = tournament.team_size > 1
    named = pairs and partner is not Partner.ANYONE
    line = WaitingPlayer.objects.create(
        tournament=tournament,
        player=player,
        status=Entry.Status.WAITLISTED,
        invitation=new_link_token() if pairs and partner is Partner.INVITE else None,
        team_name=_unused_name(tournament, team_name) if named else "",
        rules_accepted_at=timezone.now(),
        checked_in_at=timezone.now() if _counts_as_check_in(tournament) else None,
    )
    party: Party = line
    if not pairs:
        party = _enter(tournament, line, [player])
    elif partner is Partner.NAMED:
        party = _enter(tournament, line, [player, _named_partner(tournament, partner_name)])
        party.places.exclude(player=player).update(named_by_partner=True)
    placed = admit(tournament, [party])
    sentence = _("%s registered.") if placed else _("%s joined the wait-list.")
    record(tournament, player, sentence % party.name)
    return party


def find_invitation(tournament: Tournament, token: str) -> WaitingPlayer:
    lines = tournament.waiting.filter(invitation=token, status__in=Entry.EXPECTED)
    line = lines.select_related("player").first()
    if line is None:
        sentence = _("This invitation has been used or taken back. Ask your partner for a new one.")
        raise NotFound(sentence, code="invitation_gone")
    return line


@transaction.atomic
def accept_invitation(
    *, tournament: Tournament, token: str, who: Player | Who, accept_rules: bool
) -> Entry:
    """The new player is the entry's last. One who was waiting alone gives that up."""
    tournament = lock_tournament(tournament.pk)
    player = _newcomer(tournament, who, accept_rules)
    line = find_invitation(tournament, token)
    if line.player == player:
        raise Conflict(_("This is your own invitation. Send it to your partner."))
    if isinstance(earlier := party_of(tournament, player), Entry):
        sentence = _("You are already in %s. Leave that team first.") % earlier.name
        raise Conflict(sentence, code="already_registered")
    entry = _enter(tournament, line, [line.player, player])
    entry.places.filter(player=player).update(rules_accepted_at=timezone.now())
    if _counts_as_check_in(tournament):
        entry.checked_in_at = entry.checked_in_at or timezone.now()
    entry.save()
    facts = {"player": player.name, "partner": line.name}
    record(tournament, player, _("%(player)s accepted the invitation of %(partner)s.") % facts)
    tell_of_partner_joining(tournament, line.player, player)
    move_up(tournament)
    entry.refresh_from_db()
    return entry


@transaction.atomic
def change_partner(*, tournament: Tournament, partner: Partner, by: Player) -> WaitingPlayer:
    """Take an invitation back, to be paired with anyone, or make a new one."""
    tournament, line = _own_party(tournament, by)
    if not isinstance(line, WaitingPlayer) or line.status not in Entry.EXPECTED:
        raise Conflict(_("You are not waiting for a partner."))
    invite = partner is Partner.INVITE
    if invite:
        _require_open(tournament)
    had_place = line.status == Entry.Status.ACTIVE
    line.invitation = new_link_token() if invite else None
    line.status = Entry.Status.WAITLISTED
    line.save()
    if had_place and not admit(tournament, [line]) and invite:
        sentence = _("The tournament is full, so there is no room for a partner of your own.")
        raise Conflict(sentence, code="full")
    if had_place:
        line.status = Entry.Status.ACTIVE
        line.save()
    sentence = _("%s is inviting a partner.") if invite else _("%s asked to be paired.")
    record(tournament, by, sentence % by.name)
    move_up(tournament)
    line.refresh_from_db()
    return line


@transaction.atomic
def rename_team(*, tournament: Tournament, name: str, by: Player) -> Party:
    """With no name, the team goes by its players' names."""
    tournament, party = _own_party(tournament, by)
    if tournament.team_size == 1:
        raise Conflict(_("Players here go by their own names."))
    name = _unused_name(tournament, name, party)
    if isinstance(party, WaitingPlayer):
        party.team_name = name
        party.save(update_fields=["team_name"])
        return party
    old = party.name
    party.name = name or free_name(name_of("", party.players), names_taken(tournament, party))
    if party.name != old:
        party.save(update_fields=["name"])
        record(tournament, by, _("Renamed %(old)s to %(new)s.") % {"old": old, "new": party.name})
    return party


@transaction.atomic
def leave(*, tournament: Tournament, by: Player) -> None:
    """A partner keeps the place, and can invite someone else."""
    tournament, party = _own_party(tournament, by)
    if isinstance(party, Entry):
        party.places.filter(named_by_partner=True).exclude(player=by).delete()
        staying = Player.objects.filter(places__entry=party).exclude(pk=by.pk)
        tell_of_partner_leaving(tournament, staying, by)
        invite = not why_closed(tournament)
        break_up(tournament, party, by, invite=invite)
    else:
        party.delete()
    record(tournament, by, _("%s left.") % by.name)
    move_up(tournament)


def _own_party(tournament: Tournament, by: Player) -> tuple[Tournament, Party]:
    tournament = lock_tournament(tournament.pk)
    party = require_party(tournament, by)
    require_set_up(tournament, _("Only the organizer can change that now."))
    return tournament, party


def _require_open(tournament: Tournament) -> None:
    if reason := why_closed(tournament):
        raise Conflict(reason, code="registration_closed")


def _newcomer(tournament: Tournament, who: Player | Who, accept_rules: bool) -> Player:
    _require_open(tournament)
    if not accept_rules:
        sentence = _("Accept the rules to register.")
        raise Invalid(sentence, fields={"accept_rules": sentence})
    if isinstance(who, Player) and is_known(who):
        require_good_standing(who, tournament.club)
        Membership.objects.get_or_create(club=tournament.club, player=who)
        return who
    if isinstance(who, Player) or tournament.is_online:
        raise Forbidden(_("Sign in, or create an account, to register."), code="account_needed")
    guest = _new_member(tournament, Who(name=who.name, email=who.email, phone=who.phone))
    link_for(guest)
    return guest


def _named_partner(tournament: Tournament, name: str) -> Player:
    if tournament.is_online:
        sentence = _("Online, a partner needs an account. Send them an invitation.")
    elif not name.strip():
        sentence = _("Give your partner's name.")
    else:
        return _new_member(tournament, Who(name=name))
    raise Invalid(sentence, fields={"partner_name": sentence})


def _new_member(tournament: Tournament, who: Who) -> Player:
    # Never a member of the same name: typing a name must not open that member's link.
    people = people_of(tournament, recognise=False)
    player = people.find(who)
    people.save()
    return player


def _enter(tournament: Tournament, line: WaitingPlayer, players: list[Player]) -> Entry:
    name = free_name(line.team_name or name_of("", players), names_taken(tournament))
    entry = Entry(tournament=tournament, name=name, status=line.status)
    save_lineups(tournament, [(entry, players)])
    return entry


def _unused_name(tournament: Tournament, name: str, own: Party | None = None) -> str:
    if not name.strip():
        return ""
    name = clean_name(name)
    planned = tournament.waiting.exclude(team_name="")
    taken = names_taken(tournament, own if isinstance(own, Entry) else None)
    taken |= {name_key(line.team_name) for line in planned if line != own}
    if name_key(name) in taken:
        sentence = _("There is already a team called “%s”.") % name
        raise Invalid(sentence, fields={"team_name": sentence})
    return name


def _counts_as_check_in(tournament: Tournament) -> bool:
    """Whoever registers online while check-in is open is plainly there."""
    return tournament.is_online and check_in_is_open(tournament)
