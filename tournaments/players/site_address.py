"""The site's own address, for links that are read somewhere else."""

from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext as _

from gameplay.refusals import Invalid
from tournaments.players.models import SiteSettings

BEFORE_FIRST_SERVED = "http://127.0.0.1:8000"


def public_address() -> str:
    """As the site's owner gave it, or nothing."""
    return SiteSettings.objects.values_list("public_address", flat=True).first() or ""


def site_address() -> str:
    """Never a request's Host header, with which anyone could aim a password's link elsewhere."""
    site = SiteSettings.objects.first() or SiteSettings()
    return site.public_address or site.served_at or BEFORE_FIRST_SERVED


def note_served_at(origin: str) -> None:
    """Stored, because a worker in another process cannot see where `serve` listens."""
    SiteSettings.objects.update_or_create(pk=1, defaults={"served_at": origin})


def clean_address(text: str) -> str:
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
