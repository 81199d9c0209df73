"""Bytes to text, for files that do not say how they are encoded."""

import codecs
import re
from contextlib import suppress

from charset_normalizer import from_bytes

from .model import RosterError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAMPLE = 64 * 1024
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")

# A roster has too few accents for a statistical detector, which takes Western names for Baltic or
# Central European ones. So the code pages that Excel writes are first tried on how names are spelt.
_WESTERN = "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßšž"
_CODE_PAGES = {
    "cp1252": _WESTERN,
    "mac_roman": _WESTERN,
    "cp850": _WESTERN,
    "cp1250": "áäéíóôöúüýąćčďęěłńňőřśšťůűźżž",
}
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
_PUNCTUATION = re.compile("’|\xa0|^[“‘«¿¡€£]|[”»…®™]$|^[–—•·°]$")


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, and a warning if its encoding is only a guess."""
    text, warnings = _decode(data)
    text = text.rstrip("\x00\x1a")
    if stray := _CONTROL.search(text):
        if len(_CONTROL.findall(text[:1000])) > 10:
            raise _not_text()
        raise RosterError(
            f"There is a control character (code {ord(stray[0])}) in the text. Type the row again.",
            text.count("\n", 0, stray.start()) + 1,
        )
    return text, warnings


def _decode(data: bytes) -> tuple[str, list[str]]:
    if encoding := _unicode_form(data):
        try:
            return data.decode(encoding), []
        except UnicodeDecodeError as error:
            row = data[: error.start].decode(encoding, "replace").count("\n") + 1
            raise RosterError("The text is damaged here. Save the file again.", row) from error
    with suppress(UnicodeDecodeError):
        return data.decode(), []
    encoding = _code_page(data[:_SAMPLE])
    text = data.decode(encoding, "replace")
    if encoding == "cp1252" and _oddities(data[:_SAMPLE], encoding) == 0:
        return text, []
    return text, [
        f"The file's encoding was guessed ({encoding}). If accents look wrong, "
        "save it as “CSV UTF-8” or .xlsx and try again."
    ]


def _unicode_form(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _code_page(sample: bytes) -> str:
    best = min(_CODE_PAGES, key=lambda encoding: _oddities(sample, encoding))
    if _oddities(sample, best) * 4 <= sum(byte > 127 for byte in sample):
        return best
    if guess := from_bytes(sample).best():
        return guess.encoding
    raise _not_text()


def _oddities(sample: bytes, encoding: str) -> int:
    """How many letters are in words that no name would be, when read in this code page."""
    usual = _CODE_PAGES[encoding]
    count = 0
    for word in _WORD.findall(sample.decode(encoding, "replace")):
        if word.isascii():
            continue
        for part in _PUNCTUATION.split(word):
            accented = [letter for letter in part if not letter.isascii()]
            well_cased = part.isupper() or all(c.isascii() or c.islower() for c in part[1:])
            all_accents = len(accented) == len(part) > 2
            if all_accents or not well_cased or any(c.lower() not in usual for c in accented):
                count += len(accented)
    return count


def _not_text() -> RosterError:
    return RosterError("The file is not text or a workbook. Save the roster as .xlsx or CSV.")
