"""Names of people and teams, as they are stored."""

import unicodedata

from django.utils.translation import gettext as _

from gameplay.refusals import Invalid
from tournaments.players.models import NAME_LENGTH


def clean_name(name: str) -> str:
    printable = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in name)
    name = " ".join(unicodedata.normalize("NFC", printable).split())
    if not name:
        raise Invalid(_("A name cannot be empty."))
    if len(name) > NAME_LENGTH:
        raise Invalid(_("A name has at most %d characters.") % NAME_LENGTH)
    return name
