"""The sample rosters, and the ways in which people save them."""

import csv
import io
from pathlib import Path

from openpyxl import Workbook

SAMPLES = Path(__file__).parent / "samples"
TABLES = {
    "form-responses.csv": ("utf-8", ","),
    "spreadsheet-export.csv": ("cp1252", ";"),
    "ticket-export.csv": ("utf-8-sig", ","),
}


def sample(name):
    return (SAMPLES / name).read_bytes()


def sample_rows(name):
    encoding, delimiter = TABLES[name]
    text = io.StringIO(sample(name).decode(encoding), newline="")
    return list(csv.reader(text, delimiter=delimiter))


def as_csv(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(*sheets):
    book = Workbook(write_only=True)
    for number, rows in enumerate(sheets, start=1):
        sheet = book.create_sheet(f"Sheet {number}")
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def teams(roster):
    return [(entry.name, *(p.name for p in entry.players)) for entry in roster.entries]
