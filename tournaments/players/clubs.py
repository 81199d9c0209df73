"""Clubs, and who may run them."""

from django.utils.text import slugify
from django.utils.translation import gettext as _

from gameplay.refusals import Forbidden, Invalid
from tournaments.players.models import Club, Membership, Player, Role, Visitor
from tournaments.players.names import clean_name


def find_or_found_club(*, name: str, time_zone: str = "UTC") -> Club:
    """The club with this name or short name, created if there is none."""
    name = clean_name(name)
    slug = slugify(name)[:50]
    if not slug:
        raise Invalid(_("A club's name needs a Latin letter or a digit, for its address."))
    return Club.objects.get_or_create(slug=slug, defaults={"name": name, "time_zone": time_zone})[0]


def add_organizer(*, club: Club, player: Player, role: Role = Role.OWNER) -> None:
    Membership.objects.update_or_create(club=club, player=player, defaults={"role": role})


def organizes(visitor: Visitor, club_id: int) -> bool:
    return Club.objects.organized_by(visitor).filter(pk=club_id).exists()


def require_organizer(visitor: Visitor, club_id: int) -> None:
    if not organizes(visitor, club_id):
        raise Forbidden(_("Only the club's organizers can do that."))
