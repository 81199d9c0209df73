"""What a player chooses: which kinds they get, their time zone, and their calendar's address."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Invalid
from tournaments.notices.kinds import Kind
from tournaments.notices.models import Feed, Mail, Preferences
from tournaments.players.models import Player, new_link_token
from tournaments.players.zones import time_zone_names


def preferences_of(player: Player) -> Preferences:
    return Preferences.objects.filter(player=player).first() or Preferences(player=player)


def lock_preferences(player: Player) -> Preferences:
    return Preferences.objects.select_for_update().get_or_create(player=player)[0]


@transaction.atomic
def choose(
    *,
    player: Player,
    in_site: Mapping[str, bool] | None = None,
    by_mail: Mapping[str, bool] | None = None,
    time_zone: str | None = None,
) -> None:
    """A kind that is not named stays as it was. Mail that is no longer wanted is not sent."""
    if time_zone and time_zone not in time_zone_names():
        sentence = _("“%s” is not a time zone. Use a name such as America/New_York.") % time_zone
        raise Invalid(sentence, fields={"time_zone": sentence})
    chosen = lock_preferences(player)
    chosen.not_in_site = _unwanted(chosen.not_in_site, in_site or {}, "in_site")
    chosen.not_by_mail = _unwanted(chosen.not_by_mail, by_mail or {}, "by_mail")
    chosen.save()
    player.mail.filter(status=Mail.Status.WAITING, kind__in=chosen.not_by_mail).delete()
    if time_zone is not None:
        player.time_zone = time_zone
        player.save(update_fields=["time_zone"])


def feed_of(player: Player) -> Feed | None:
    return Feed.objects.filter(player=player).first()


def replace_feed(*, player: Player) -> Feed:
    """Gives the player's calendar a new address. Any earlier one stops working."""
    return Feed.objects.update_or_create(player=player, defaults={"token": new_link_token()})[0]


def close_feed(*, player: Player, **signal: object) -> None:
    Feed.objects.filter(player=player).delete()


def _unwanted(before: list[str], wanted: Mapping[str, bool], field: str) -> list[str]:
    if wanted.keys() - set(Kind.values):
        sentence = _("The kinds of notice are: %s.") % ", ".join(Kind.values)
        raise Invalid(sentence, fields={field: sentence})
    return [kind for kind in Kind.values if not wanted.get(kind, kind not in before)]
