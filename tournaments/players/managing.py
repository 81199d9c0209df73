"""What a club's owners may change about it, and the site's owner about clubs and accounts."""

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Forbidden, Invalid
from tournaments.players.clubs import add_organizer, find_or_found_club
from tournaments.players.models import ORGANIZER_ROLES, Club, Player, Role, SignInLink
from tournaments.players.names import clean_name


def owns(player: Player, club: Club) -> bool:
    return player.is_superuser or club.memberships.filter(player=player, role=Role.OWNER).exists()


@transaction.atomic
def found_club(*, name: str, time_zone: str, owner_username: str, by: Player) -> Club:
    _require_site_owner(by)
    owner = _account(owner_username)
    if Club.objects.filter(slug=slugify(clean_name(name))[:50]).exists():
        sentence = _("There is already a club with that name.")
        raise Invalid(sentence, fields={"name": sentence})
    club = find_or_found_club(name=name, time_zone=time_zone)
    add_organizer(club=club, player=owner)
    return club


@transaction.atomic
def update_club(*, club: Club, name: str, time_zone: str, by: Player) -> None:
    club = _lock_as_owner(club, by)
    club.name, club.time_zone = clean_name(name), time_zone
    club.save(update_fields=["name", "time_zone"])


@transaction.atomic
def set_role(*, club: Club, username: str, role: Role, by: Player) -> Player:
    """Make an account an owner or a director, or with MEMBER take that away."""
    club = _lock_as_owner(club, by)
    player = _account(username)
    owners = club.memberships.filter(role=Role.OWNER)
    others = owners.exclude(player=player).filter(player__is_active=True)
    if role != Role.OWNER and owners.filter(player=player).exists() and not others.exists():
        raise Conflict(_("%s is the club's last owner. Add another owner first.") % player.name)
    if role in ORGANIZER_ROLES:
        add_organizer(club=club, player=player, role=role)
    else:
        club.memberships.filter(player=player).update(role=role)
    return player


@transaction.atomic
def update_account(*, player: Player, is_active: bool, password: str, by: Player) -> None:
    """A new password, if one is given, ends the account's sessions and its private link."""
    _require_site_owner(by)
    if player == by and not is_active:
        sentence = _("You cannot deactivate your own account.")
        raise Invalid(sentence, fields={"is_active": sentence})
    if password:
        if not player.username:
            raise Conflict(_("%s has no username to sign in with.") % player.name)
        try:
            validate_password(password, player)
        except ValidationError as error:
            raise Invalid(error.messages[0], fields={"password": error.messages}) from error
        player.set_password(password)
        SignInLink.objects.filter(player=player).delete()
    player.is_active = is_active
    player.save(update_fields=["is_active", "password"])


def _lock_as_owner(club: Club, by: Player) -> Club:
    """The lock stops two owners from removing each other at the same moment."""
    club = Club.objects.select_for_update(no_key=True).get(pk=club.pk)
    if not owns(by, club):
        raise Forbidden(_("Only the club's owners can do that."))
    return club


def _require_site_owner(by: Player) -> None:
    if not by.is_superuser:
        raise Forbidden(_("Only the site's owner can do that."))


def _account(username: str) -> Player:
    player = Player.objects.named(username.removeprefix("@")).first()
    if player is None:
        sentence = _("Nobody has the username “%s”. They need to sign up first.") % username
        raise Invalid(sentence, fields={"username": sentence})
    return player
