"""Rows from the sheets of an .xlsx workbook."""

import io
import warnings
import zipfile
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from .cells import add_row
from .model import MAX_COLUMNS, MAX_LINES, RosterError, Row, TooManyRows

if TYPE_CHECKING:
    from openpyxl.worksheet._read_only import ReadOnlyWorksheet
    from openpyxl.worksheet.worksheet import Worksheet

MAX_UNPACKED_BYTES = 20 * 1024 * 1024
MAX_SHEETS = 50


@dataclass(frozen=True, slots=True)
class Sheet:
    title: str
    rows: list[Row]


def read_sheets(data: bytes) -> list[Sheet]:
    """The visible sheets that hold anything, in order."""
    try:
        _check_archive(data)
        return _load(data)
    except RosterError:
        raise
    except Exception as error:
        # openpyxl has no error of its own for a bad file: whatever its parsers raise comes out.
        raise RosterError("The workbook is damaged. Open it and save it again.") from error


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more of a member than its stated size, so that can be trusted.
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise RosterError(
                f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB. "
                "Copy the roster to a new workbook, or save it as CSV."
            )
        if "xl/workbook.xml" not in archive.namelist():
            raise RosterError(
                "This is a document or archive, not an Excel workbook. "
                "Save the roster as .xlsx or CSV, or paste the names."
            )


def _load(data: bytes) -> list[Sheet]:
    # Imported late: with numpy it takes a good part of a second, and few processes need it.
    from openpyxl import load_workbook

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        with closing(book):
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            if len(visible) > MAX_SHEETS:
                raise RosterError(f"The workbook has more than {MAX_SHEETS} sheets.")
            sheets = [Sheet(sheet.title, _rows(sheet)) for sheet in visible]
    return [sheet for sheet in sheets if sheet.rows]


def _rows(sheet: "ReadOnlyWorksheet") -> list[Row]:
    # The size that a sheet states for itself is often wrong, in either direction.
    sheet.reset_dimensions()
    rows: list[Row] = []
    for number, values in enumerate(cast("Worksheet", sheet).values, start=1):
        if number > MAX_LINES:
            raise TooManyRows
        add_row(rows, number, [_text(value) for value in values[:MAX_COLUMNS]])
    return rows


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
