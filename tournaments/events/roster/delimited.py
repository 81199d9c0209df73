"""Rows from text whose cells are parted by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from .cells import add_row, tidy, unguard_formula
from .columns import HEADING_SEARCH_ROWS, find_headings
from .model import MAX_COLUMNS, MAX_LINES, RosterError, Row, TooManyRows

DELIMITERS = "\t;,|"
_SPACE_AFTER_QUOTE = r'(?<=[^"{0}\s]") +(?={0}|\r|\n|$)'


def read_headed_rows(text: str) -> list[Row] | None:
    """The rows, or None if no delimiter shows a row of headings."""
    known = {delimiter: _known_columns(text, delimiter) for delimiter in DELIMITERS}
    delimiter = max(known, key=known.__getitem__)
    return _rows(text, delimiter) if known[delimiter] else None


def read_any_rows(text: str) -> list[Row]:
    """The rows of what is known to be a table, whether or not its headings mean anything."""
    # Of delimiters that part as many rows, the earlier is the less likely to be inside a name.
    parted = {each: sum(len(row.cells) > 1 for row in _top(text, each)) for each in DELIMITERS}
    return read_headed_rows(text) or _rows(text, max(parted, key=parted.__getitem__))


def _rows(text: str, delimiter: str) -> list[Row]:
    rows: list[Row] = []
    for number, cells in _records(text, delimiter):
        add_row(rows, number, [unguard_formula(cell) for cell in cells])
    return rows


def _known_columns(text: str, delimiter: str) -> int:
    headings = find_headings(_top(text, delimiter))
    return len(headings.columns) if headings else 0


def _top(text: str, delimiter: str) -> list[Row]:
    rows = []
    with suppress(RosterError):
        records = _records(text[:200_000], delimiter, strict=False)
        for number, cells in islice(records, HEADING_SEARCH_ROWS):
            rows.append(Row(number, tuple(map(tidy, cells[:MAX_COLUMNS]))))
    return rows


def _records(text: str, delimiter: str, *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    text = re.sub(_SPACE_AFTER_QUOTE.format(re.escape(delimiter)), "", text)
    # Strict, or a quotation mark left open would silently swallow every row after it.
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if number > MAX_LINES:
                raise TooManyRows
            yield number, cells
    except csv.Error as error:
        cause = (
            "A cell is far too long, or a quotation mark is never closed."
            if "field limit" in str(error)
            else 'A quotation mark (") is not closed at the end of its cell.'
        )
        raise RosterError(cause, number + 1) from error
