"""From the bytes of a file, of whatever kind, to a roster."""

import re

from .columns import find_headings, require_players
from .delimited import read_any_rows, read_headed_rows
from .encoding import decode
from .layout import Glance, Layout, assigned_headings, glance_at
from .model import MAX_BYTES, MAX_ROWS, Roster, RosterError, Row, TooManyRows, quoted
from .pasted import read_lines, read_list
from .table import read_table
from .teams import make_roster
from .workbook import read_sheets

_OTHER_KINDS = {
    rb"%PDF-": "This is a PDF. Copy the names out of it and paste them, or upload the spreadsheet.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*|\x00...ftyp": (
        "This is a picture. Type or paste the names, one team a line, or upload a spreadsheet."
    ),
    rb"\xd0\xcf\x11\xe0": (
        "This is an old .xls or .doc file, or a workbook with a password. "
        "Save it as .xlsx or CSV, with no password."
    ),
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "This is an archive. Unpack it, and upload the roster.",
    rb"\{\\rtf|(?:\xef\xbb\xbf)?\s*(?:(?i:<\?xml|<!doctype|<html|<table)|\[?\s?\{\s*\")": (
        "This is a web page or formatted text. Save the roster as .xlsx or CSV, or paste the names."
    ),
}


def read_roster(data: bytes, *, team_size: int = 2, layout: Layout | None = None) -> Roster:
    """Read CSV, TSV, pasted text or .xlsx, told apart by content. Raises `RosterError`."""
    if team_size < 1:
        raise ValueError("A team has at least one player.")
    rows, warnings = _rows(data, as_table=layout is not None)
    if layout:
        sign_ups = list(read_table(rows, assigned_headings(rows, layout), warnings))
    elif headings := find_headings(rows):
        require_players(headings)
        sign_ups = list(read_table(rows, headings, warnings))
    else:
        sign_ups = list(read_list(rows, team_size=team_size, warnings=warnings))
    if len(sign_ups) > MAX_ROWS:
        raise TooManyRows
    if not sign_ups:
        raise RosterError("The file holds no players.")
    return make_roster(sign_ups, team_size=team_size, warnings=warnings)


def read_glance(data: bytes, layout: Layout | None = None) -> Glance | None:
    """What an organizer needs to assign the columns, or None if there is no table to show."""
    try:
        rows, _warnings = _rows(data, as_table=True)
    except RosterError:
        return None
    return glance_at(rows, layout) if rows else None


def _rows(data: bytes, *, as_table: bool) -> tuple[list[Row], list[str]]:
    if len(data) > MAX_BYTES:
        raise RosterError(f"The file is larger than {MAX_BYTES // 2**20} MB.")
    for signature, advice in _OTHER_KINDS.items():
        if re.match(signature, data[:1000], re.DOTALL):
            raise RosterError(advice)
    if data.startswith(b"PK\x03\x04"):
        return _workbook_rows(data)
    text, warnings = decode(data)
    if as_table:
        return read_any_rows(text), warnings
    return read_headed_rows(text) or read_lines(text), warnings


def _workbook_rows(data: bytes) -> tuple[list[Row], list[str]]:
    sheets = read_sheets(data)
    if not sheets:
        return [], []
    chosen = next((sheet for sheet in sheets if find_headings(sheet.rows)), sheets[0])
    if len(sheets) == 1:
        return chosen.rows, []
    return chosen.rows, [f"Only the sheet {quoted(chosen.title)} of the workbook was read."]
