"""Inviting a club's staff by link, and changing their roles."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Forbidden, Invalid, NotFound
from tournaments.players.club_log import log_change
from tournaments.players.clubs import add_organizer, lock_as_owner, lock_club
from tournaments.players.models import NAME_LENGTH, Club, Invitation, Membership, Player
from tournaments.players.remarks import clean_remark
from tournaments.players.roles import POWERS, STAFF_ROLES, Role
from tournaments.players.sanctions import require_good_standing

INVITATION_DAYS = 7
MAX_INVITATIONS = 50


def staff_of(club: Club) -> QuerySet[Membership]:
    staff = club.memberships.filter(role__in=STAFF_ROLES)
    return staff.select_related("player").order_by("id")


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now()).select_related("club")


def find_invitation(token: str) -> Invitation:
    found = open_invitations().filter(token=token).first()
    if found is None:
        raise NotFound(_("That invitation has been used, has expired or was revoked."))
    return found


@transaction.atomic
def invite(*, club: Club, role: str, note: str = "", by: Player) -> Invitation:
    """`note` reminds the owners whom the link was for."""
    club = lock_as_owner(club, by)
    if role not in STAFF_ROLES:
        sentence = _("Invite an owner, a director or a scorekeeper.")
        raise Invalid(sentence, fields={"role": sentence})
    club.invitations.filter(expires_at__lte=timezone.now()).delete()
    if club.invitations.count() >= MAX_INVITATIONS:
        raise Conflict(_("%d invitations are open. Revoke one first.") % MAX_INVITATIONS)
    invitation = club.invitations.create(
        role=role,
        note=clean_remark(note, most=NAME_LENGTH, field="note", required=False),
        invited_by=by,
        expires_at=timezone.now() + timedelta(days=INVITATION_DAYS),
    )
    log_change(club.pk, by, _("Made an invitation for the role %s.") % Role(role).label)
    return invitation


@transaction.atomic
def revoke_invitation(*, invitation: Invitation, by: Player) -> None:
    club = lock_as_owner(invitation.club, by)
    if not club.invitations.filter(pk=invitation.pk).delete()[0]:
        raise NotFound(_("That invitation has already been used or revoked."))
    label = invitation.get_role_display()
    log_change(club.pk, by, _("Revoked an invitation for the role %s.") % label)


@transaction.atomic
def accept_invitation(*, token: str, by: Player) -> Membership:
    """It never lowers a role, so an owner who tries their own link leaves it for its guest."""
    club = lock_club(find_invitation(token).club_id)
    invitation = find_invitation(token)
    if not by.has_usable_password():
        # Or whoever holds this player's private link would hold the role too.
        raise Forbidden(_("Choose a password first."), code="no_password")
    require_good_standing(by, club)
    held = club.memberships.filter(player=by).first()
    if held and POWERS[held.role] >= POWERS[invitation.role]:
        raise Conflict(_("You already have this role in the club, or a higher one."))
    add_organizer(club=club, player=by, role=Role(invitation.role))
    facts = {"name": by.name, "host": invitation.invited_by, "role": invitation.get_role_display()}
    log_change(club.pk, by, _("%(name)s became %(role)s, invited by %(host)s.") % facts)
    invitation.delete()
    return club.memberships.get(player=by)


@transaction.atomic
def set_role(*, club: Club, player: Player, role: str, by: Player) -> Membership:
    """For someone on the staff. MEMBER takes them off it."""
    club = lock_as_owner(club, by)
    member = staff_of(club).filter(player=player).first()
    if member is None:
        raise NotFound(_("That player is not on the staff. Invite them by link."))
    if member.role == role:
        return member
    if is_last_owner(player, club):
        raise Conflict(_("%s is the club's last owner. Add another owner first.") % player.name)
    facts = {"name": player.name, "old": member.get_role_display(), "new": Role(role).label}
    member.role = role
    member.save(update_fields=["role"])
    # Or a former owner could come back through a link that they had kept.
    club.invitations.filter(invited_by=player).delete()
    log_change(club.pk, by, _("Changed the role of %(name)s from %(old)s to %(new)s.") % facts)
    return member


def is_last_owner(player: Player, club: Club) -> bool:
    owners = club.memberships.filter(role=Role.OWNER)
    others = owners.exclude(player=player).filter(player__is_active=True)
    return owners.filter(player=player).exists() and not others.exists()
