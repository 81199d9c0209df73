"""Private links, by which players without a password sign in."""

from collections.abc import Iterable

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from gameplay.refusals import Forbidden
from tournaments.players.club_log import log_change
from tournaments.players.clubs import require_organizer
from tournaments.players.models import ApiToken, Club, Player, SignInLink
from tournaments.players.roles import STAFF_ROLES

# Sent in the transaction, so that whatever else the link gave away is taken back with it.
link_replaced = Signal()


def link_for(player: Player) -> SignInLink:
    return SignInLink.objects.get_or_create(player=player)[0]


def player_of_link(token: str) -> Player | None:
    if "\0" in token:
        return None
    return Player.objects.filter(link__token=token, is_active=True).first()


def wards_of(club: Club) -> QuerySet[Player]:
    """The people for whom a club may hold a link: those it entered who have no account yet.

    Staff are left out, or a link would hand their powers to whoever fetched it.
    """
    return Player.objects.filter(
        created_by=club, bot_level="", password__startswith=UNUSABLE_PASSWORD_PREFIX
    ).exclude(memberships__role__in=STAFF_ROLES)


def issue_links(*, club: Club, player_ids: Iterable[int], by: Player) -> dict[int, str]:
    """Each ward's token, by player id. Other players are left out."""
    require_organizer(by, club.pk)
    wards = wards_of(club).filter(pk__in=list(player_ids))
    missing = [SignInLink(player=player) for player in wards.filter(link=None)]
    if SignInLink.objects.bulk_create(missing, ignore_conflicts=True):
        log_change(club.pk, by, _("Issued private links: %d.") % len(missing))
    return dict(SignInLink.objects.filter(player__in=wards).values_list("player_id", "token"))


@transaction.atomic
def replace_link(*, club: Club, player: Player, by: Player) -> SignInLink:
    """For a link that reached the wrong hands: it and its sessions stop working."""
    require_organizer(by, club.pk)
    if not wards_of(club).filter(pk=player.pk).exists():
        raise Forbidden(_("%s signs in with their own account.") % player.name)
    SignInLink.objects.filter(player=player).delete()
    player.set_unusable_password()
    player.save(update_fields=["password"])
    ApiToken.objects.filter(user=player).delete()
    link_replaced.send(None, player=player)
    log_change(club.pk, by, _("Replaced the private link of %s.") % player.name)
    return link_for(player)
