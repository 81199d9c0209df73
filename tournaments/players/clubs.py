"""Clubs, and who may run them."""

from django.utils.text import slugify
from django.utils.translation import gettext as _

from gameplay.refusals import Forbidden, Invalid
from tournaments.players.models import Club, Membership, Player, Visitor
from tournaments.players.names import clean_name
from tournaments.players.roles import POWERS, Power, Role, why_refused


def slug_for(name: str) -> str:
    slug = slugify(name)[:50]
    if not slug:
        raise Invalid(_("A club's name needs a Latin letter or a digit, for its address."))
    return slug


def find_or_found_club(*, name: str, time_zone: str = "UTC") -> Club:
    """The club with this name or short name, created if there is none."""
    name = clean_name(name)
    new = {"name": name, "time_zone": time_zone}
    return Club.objects.get_or_create(slug=slug_for(name), defaults=new)[0]


def add_organizer(*, club: Club, player: Player, role: Role = Role.OWNER) -> None:
    Membership.objects.update_or_create(club=club, player=player, defaults={"role": role})


def powers_in(visitor: Visitor, club_id: int) -> frozenset[Power]:
    if not isinstance(visitor, Player):
        return frozenset()
    if visitor.is_superuser:
        return frozenset(Power)
    role = visitor.memberships.filter(club=club_id).values_list("role", flat=True).first()
    return POWERS[role or Role.MEMBER]


def organizes(visitor: Visitor, club_id: int, power: Power = Power.RUN_EVENTS) -> bool:
    return power in powers_in(visitor, club_id)


def require_organizer(visitor: Visitor, club_id: int, power: Power = Power.RUN_EVENTS) -> None:
    if not organizes(visitor, club_id, power):
        raise Forbidden(why_refused(power))


def require_site_owner(by: Player) -> None:
    if not by.is_superuser:
        raise Forbidden(_("Only the site's owner can do that."))


def lock_club(club_id: int) -> Club:
    """It stops two owners from leaving at once, or two guests from using one invitation."""
    return Club.objects.select_for_update(no_key=True).get(pk=club_id)


def lock_as_owner(club: Club, by: Player) -> Club:
    club = lock_club(club.pk)
    require_organizer(by, club.pk, Power.MANAGE_CLUB)
    return club
