"""Sending an invitation's link to an account: to be a partner, to join the staff, or to play."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from gameplay.games import store
from gameplay.games.models import Game, Seat
from gameplay.refusals import Conflict, Forbidden, Invalid, TooOften
from tournaments.community.limits import one_at_a_time
from tournaments.events.check_in import party_of
from tournaments.events.models import Tournament, WaitingPlayer
from tournaments.notices.kinds import Kind
from tournaments.notices.models import Notice
from tournaments.notices.sending import notify
from tournaments.players.clubs import require_organizer
from tournaments.players.models import Club, Invitation, Player
from tournaments.players.roles import Power
from tournaments.players.sanctions import gravest_sanction, refusal_for
from tournaments.players.staff import open_invitations

INVITATIONS_AN_HOUR = 20
TABLES_LISTED = 5


def tables_with_room(player: Player) -> QuerySet[Game]:
    """The latest that the player hosts or sits at."""
    theirs = Q(host=player) | Q(pk__in=player.game_seats.values("game"))
    room = Seat.objects.filter(game__status__in=Game.OPEN, player=None, bot_level="")
    games = Game.objects.filter(theirs, pk__in=room.values("game"))
    return games.order_by("-created_at")[:TABLES_LISTED]


def events_without_partner(player: Player) -> list[Tournament]:
    lines = player.waiting.exclude(invitation=None).select_related("tournament")
    return [line.tournament for line in lines if line.tournament.is_being_set_up]


def open_roles(player: Player) -> QuerySet[Invitation]:
    own = Club.objects.organized_by(player, Power.MANAGE_CLUB)
    return open_invitations().filter(club__in=own).select_related("club")


def invitations_from(player: Player) -> str:
    """How the key of each notice that the player has sent from here begins."""
    return f"invited-by-{player.pk}-"


def invite_partner(*, tournament: Tournament, username: str, by: Player) -> Player:
    line = party_of(tournament, by)
    if not (isinstance(line, WaitingPlayer) and line.invitation and tournament.is_being_set_up):
        raise Conflict(_("Register first, and choose to invite a partner of your own."))
    facts = {"name": by.name, "event": tournament.name}
    return _send(
        username,
        by,
        tournament.club,
        _("%(name)s invites you to be their partner in %(event)s") % facts,
        reverse("registration-invitation", args=[tournament.slug, line.invitation]),
    )


def invite_to_staff(*, invitation: Invitation, username: str, by: Player) -> Player:
    require_organizer(by, invitation.club_id, Power.MANAGE_CLUB)
    facts = {"name": by.name, "club": invitation.club, "role": invitation.get_role_display()}
    return _send(
        username,
        by,
        invitation.club,
        _("%(name)s invites you to the staff of %(club)s, as %(role)s") % facts,
        reverse("staff-invitation", args=[invitation.token]),
    )


def invite_to_game(*, game: Game, username: str, by: Player) -> Player:
    table = store.load(game.pk)
    if game.host_id != by.pk and table.seat_of(by.pk) is None:
        raise Forbidden(_("Only those at a table can invite someone to it."))
    if table.is_over or not any(seat.is_open for seat in table.seats):
        raise Conflict(_("This table has no open seat."))
    subject = _("%s invites you to a game of Spades") % by.name
    return _send(username, by, None, subject, reverse("table", args=[game.pk]))


@transaction.atomic
def _send(username: str, by: Player, club: Club | None, subject: str, path: str) -> Player:
    """Someone who has muted the sender gets nothing, and the sender is not told so."""
    if sanction := gravest_sanction(by, club):
        raise refusal_for(sanction)
    username = username.replace("\0", "").strip().removeprefix("@")[:100]
    guest = Player.objects.named(username).filter(is_active=True).first()
    if guest is None or guest == by:
        sentence = _("Nobody else has the username “%s”. Check it, or send the link.") % username
        raise Invalid(sentence, fields={"username": sentence})
    one_at_a_time(by)
    theirs = invitations_from(by)
    lately = Notice.objects.filter(created_at__gt=timezone.now() - timedelta(hours=1))
    if (
        settings.RATE_LIMITS
        and lately.filter(key__startswith=theirs).count() >= INVITATIONS_AN_HOUR
    ):
        raise TooOften(_("You can send %d invitations an hour.") % INVITATIONS_AN_HOUR)
    if not guest.mutes.filter(muted=by).exists():
        key = theirs + salted_hmac("community.inviting", path).hexdigest()
        notify(to=[guest], kind=Kind.INVITATION, club=club, subject=subject, path=path, key=key)
    return guest
