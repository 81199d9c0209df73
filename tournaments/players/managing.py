"""What a club's owners may change about it, and the site's owner about clubs and accounts."""

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Forbidden, Invalid
from tournaments.players.club_log import log_change
from tournaments.players.clubs import (
    add_organizer,
    lock_as_owner,
    require_organizer,
    require_site_owner,
    slug_for,
)
from tournaments.players.models import Club, Membership, Player, SignInLink, SiteSettings
from tournaments.players.names import clean_name
from tournaments.players.roles import Power, Role
from tournaments.players.sanctions import require_good_standing

MAX_CLUBS_OWNED = 10


def anyone_may_found_clubs() -> bool:
    return SiteSettings.objects.filter(anyone_may_found_clubs=True).exists()


def may_found_clubs(player: Player) -> bool:
    return player.is_superuser or anyone_may_found_clubs()


@transaction.atomic
def update_site(*, anyone_may_found_clubs: bool, by: Player) -> None:
    require_site_owner(by)
    site = SiteSettings.objects.get_or_create(pk=1)[0]
    if site.anyone_may_found_clubs != anyone_may_found_clubs:
        site.anyone_may_found_clubs = anyone_may_found_clubs
        site.save()
        opened, closed = _("Let anyone found a club."), _("Let only the site's owner found clubs.")
        log_change(None, by, opened if anyone_may_found_clubs else closed)


@transaction.atomic
def found_club(*, name: str, time_zone: str, by: Player, owner_username: str = "") -> Club:
    """Only the site's owner may found one for somebody else."""
    if owner_username:
        require_site_owner(by)
    if not by.is_superuser:
        _require_founder(by)
    owner, name = _account(owner_username) if owner_username else by, clean_name(name)
    club, made = Club.objects.get_or_create(
        slug=slug_for(name), defaults={"name": name, "time_zone": time_zone}
    )
    if not made:
        sentence = _("There is already a club with that name.")
        raise Invalid(sentence, fields={"name": sentence})
    add_organizer(club=club, player=owner)
    log_change(club.pk, by, _("Founded the club, with %s as its owner.") % owner.name)
    return club


@transaction.atomic
def update_club(
    *, club: Club, by: Player, name: str | None = None, time_zone: str | None = None
) -> Club:
    club = lock_as_owner(club, by)
    if name is not None and clean_name(name) != club.name:
        facts = {"old": club.name, "new": clean_name(name)}
        log_change(club.pk, by, _("Renamed the club from %(old)s to %(new)s.") % facts)
        club.name = facts["new"]
    if time_zone and time_zone != club.time_zone:
        log_change(club.pk, by, _("Changed the club's time zone to %s.") % time_zone)
        club.time_zone = time_zone
    club.save(update_fields=["name", "time_zone"])
    return club


@transaction.atomic
def update_contact(*, member: Membership, email: str, phone: str, by: Player) -> None:
    require_organizer(by, member.club_id, Power.SEE_CONTACTS)
    changed = Membership.objects.filter(pk=member.pk).exclude(email=email, phone=phone)
    if changed.update(email=email, phone=phone):
        log_change(member.club_id, by, _("Changed the contact details of %s.") % member)


@transaction.atomic
def update_account(*, player: Player, is_active: bool, password: str, by: Player) -> None:
    """A new password, if one is given, ends the account's sessions and its private link."""
    require_site_owner(by)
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
        log_change(None, by, _("Set a new password for %s.") % player.name)
    if is_active != player.is_active:
        said = (
            _("Reactivated the account of %s.")
            if is_active
            else _("Deactivated the account of %s.")
        )
        log_change(None, by, said % player.name)
    player.is_active = is_active
    player.save(update_fields=["is_active", "password"])


def _require_founder(player: Player) -> None:
    if not anyone_may_found_clubs():
        raise Forbidden(_("On this site, only its owner can found a club."))
    if not player.has_usable_password():
        raise Forbidden(_("Choose a password first."), code="no_password")
    require_good_standing(player, None)
    if player.memberships.filter(role=Role.OWNER).count() >= MAX_CLUBS_OWNED:
        raise Conflict(_("You already own %d clubs.") % MAX_CLUBS_OWNED)


def _account(username: str) -> Player:
    player = Player.objects.named(username.removeprefix("@")).first()
    if player is None:
        sentence = _("Nobody has the username “%s”. They need to sign up first.") % username
        raise Invalid(sentence, fields={"username": sentence})
    return player
