"""A line that one person types for others to read: a message, a note or a reason."""

import re
import unicodedata

from django.utils.translation import gettext as _

from gameplay.refusals import Invalid

# Controls, halves of surrogate pairs, and the marks that turn the text after them around.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def clean_remark(text: str, *, most: int, field: str, required: bool = True) -> str:
    text = " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", text)).split())
    if len(text) > most:
        sentence = _("Write at most %d characters.") % most
    elif required and not text:
        sentence = _("Write a few words first.")
    else:
        return text
    raise Invalid(sentence, fields={field: sentence})
