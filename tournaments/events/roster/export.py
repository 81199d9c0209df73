"""Tables for spreadsheets, in which text stays text and numbers stay numbers."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Literal

from .cells import guard_formula
from .model import RosterEntry

Cell = str | int | float | Decimal | None
Kind = Literal["csv", "xlsx"]

CONTENT_TYPES: dict[Kind, str] = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WIDEST_COLUMN = 50


def write_table(rows: Iterable[Sequence[Cell]], kind: Kind) -> bytes:
    """A file of these rows, the first of which holds the headings."""
    table = [[_NOT_IN_XML.sub("", c) if isinstance(c, str) else c for c in row] for row in rows]
    match kind:
        case "csv":
            return _csv(table)
        case "xlsx":
            return _xlsx(table)
    raise ValueError(f"A table is written as csv or xlsx, not {kind!r}.")


def roster_rows(
    entries: Iterable[RosterEntry], statuses: Iterable[str] | None = None
) -> list[list[Cell]]:
    """Headings, then a row for each entry. `statuses`, if given, has one for each entry."""
    entries = list(entries)
    size = max((len(entry.players) for entry in entries), default=2)
    details = ("", " email", " bot")
    players = [f"Player {place}{detail}" for place in range(1, size + 1) for detail in details]
    rows: list[list[Cell]] = [["Seed", "Team", *players, "Status"]]
    statuses = [""] * len(entries) if statuses is None else statuses
    for entry, status in zip(entries, statuses, strict=True):
        cells = [cell for p in entry.players for cell in (p.name, p.email, p.bot or "")]
        rows.append([entry.seed, entry.name, *cells, *[""] * (len(players) - len(cells)), status])
    return rows


def _csv(table: list[list[Cell]]) -> bytes:
    text = io.StringIO()
    # All text is quoted: a spreadsheet set to semicolons must not find a formula after one.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [guard_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in table
    )
    # Without the byte-order mark Excel takes the file for Windows-1252.
    return text.getvalue().encode("utf-8-sig")


def _xlsx(table: list[list[Cell]]) -> bytes:
    # Imported late: with numpy it takes a good part of a second, and few processes need it.
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    widths: dict[int, int] = {}
    for number, row in enumerate(table, start=1):
        for column, value in enumerate(row, start=1):
            if value is None or value == "":
                continue
            cell = sheet.cell(number, column, value)
            if isinstance(value, str):
                # openpyxl takes "=1+1" for a formula; the prefix keeps it text when edited.
                cell.data_type = "s"
                if guard_formula(value) != value:
                    cell.quotePrefix = True
            if number == 1:
                cell.font = Font(bold=True)
            widths[column] = max(widths.get(column, 0), len(str(value)))
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width, _WIDEST_COLUMN) + 2
    sheet.freeze_panes = "A2"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
