"""A tournament's logo."""

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Invalid, TooLarge
from tournaments.events.changes import lock_as_organizer, touch
from tournaments.events.models import Logo, Tournament
from tournaments.players.models import Player

MAX_LOGO_BYTES = 1024 * 1024


@transaction.atomic
def set_logo(*, tournament: Tournament, image: bytes | None, by: Player) -> None:
    tournament = lock_as_organizer(tournament.pk, by)
    Logo.objects.filter(tournament=tournament).delete()
    if image is not None:
        Logo.objects.create(tournament=tournament, content_type=logo_type(image), image=image)
    touch(tournament, by, _("Removed the logo.") if image is None else _("Changed the logo."))


def logo_type(image: bytes) -> str:
    """Told from the content. SVG is left out because it can carry scripts."""
    if len(image) > MAX_LOGO_BYTES:
        raise TooLarge(_("A logo has at most 1 MB."))
    if image.startswith(b"\x89PNG\r\n\x1a\n"):
        return "image/png"
    if image.startswith(b"\xff\xd8\xff"):
        return "image/jpeg"
    if image[:4] + image[8:12] == b"RIFFWEBP":
        return "image/webp"
    raise Invalid(_("A logo must be a PNG, JPEG or WebP picture."))
