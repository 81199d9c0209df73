"""The site's own address, for links that are read somewhere else."""

from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Invalid
from tournaments.players.club_log import log_change
from tournaments.players.clubs import require_site_owner
from tournaments.players.models import Player, SiteSettings

BEFORE_FIRST_SERVED = "http://127.0.0.1:8000"


def public_address() -> str:
    """As the site's owner gave it, or nothing."""
    return SiteSettings.objects.values_list("public_address", flat=True).first() or ""


def site_address() -> str:
    """Never a request's Host header, with which anyone could aim a password's link elsewhere."""
    site = SiteSettings.objects.first() or SiteSettings()
    return site.public_address or site.served_at or BEFORE_FIRST_SERVED


def note_served_at(origin: str) -> None:
    """What links fall back on while the site's owner has given no address."""
    SiteSettings.objects.update_or_create(pk=1, defaults={"served_at": origin})


@transaction.atomic
def set_public_address(*, address: str, by: Player) -> None:
    require_site_owner(by)
    if (origin := _clean(address)) != public_address():
        SiteSettings.objects.update_or_create(pk=1, defaults={"public_address": origin})
        log_change(None, by, _("Set the site's public address to “%s”.") % origin)


def _clean(text: str) -> str:
    origin = text.strip().removesuffix("/")
    if not origin:
        return ""
    sentence = _("Give an address such as https://spades.example.org, with nothing after it.")
    refusal = Invalid(sentence, fields={"public_address": sentence})
    try:
        URLValidator(["http", "https"])(origin)
    except ValidationError as error:
        raise refusal from error
    parts = urlsplit(origin)
    if origin != f"{parts.scheme}://{parts.netloc}" or "@" in origin or not origin.isascii():
        raise refusal
    return origin
