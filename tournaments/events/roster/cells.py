"""The text of one cell: tidying it, and keeping spreadsheets from running it as a formula."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from .model import MAX_COLUMNS, MAX_ROWS, RosterError, Row, TooManyRows

# Apostrophes are skipped so that text which already looks guarded gets one more, and survives.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
_TWICE_ENCODED = re.compile("[ÂÃÄÅâ][^\x00-\x7f]")
_NOBODY = re.compile(
    r"[-–—?.]*|n/a|#n/a|none|null|tb[acd]|unknown|solo|free agent|no(?: partner| team)?(?: yet)?"
    r"|(?:i )?(?:needs?|looking for|wants?) (?:a |one)?(?:partner)?|partner (?:needed|wanted)",
    re.IGNORECASE,
)


def guard_formula(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text


def tidy(text: str) -> str:
    if _TWICE_ENCODED.search(text):
        # UTF-8 that a spreadsheet opened as Windows-1252 and saved again.
        with suppress(UnicodeError):
            text = text.encode("cp1252").decode()
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def is_blank(text: str) -> bool:
    """Whether this is nothing, or what people type for nothing."""
    return _NOBODY.fullmatch(text) is not None


def add_row(rows: list[Row], number: int, cells: Sequence[str]) -> None:
    """Keep the row unless it is empty, holding the table to its limits."""
    if not any(cells):
        return
    if any(cells[MAX_COLUMNS:]):
        raise RosterError(f"There are more than {MAX_COLUMNS} columns.", number)
    tidied = tuple(tidy(cell) if cell else "" for cell in cells[:MAX_COLUMNS])
    if any(tidied):
        # One row over the limit is left for the headings.
        if len(rows) > MAX_ROWS:
            raise TooManyRows
        lines = {
            index: tuple(map(tidy, cell.splitlines()))
            for index, cell in enumerate(cells[:MAX_COLUMNS])
            if "\n" in cell or "\r" in cell
        }
        rows.append(Row(number, tidied, lines))
