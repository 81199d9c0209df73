import csv
import unicodedata

import pytest

from tests.tournaments.events.roster.files import (
    TABLES,
    as_csv,
    as_xlsx,
    sample,
    sample_rows,
    teams,
)
from tournaments.events.roster import Person, read_roster

THIRTEEN = [
    ("Aces High", "Ada Obi", "Ben Ito"),
    ("Book Club", "Carla Núñez", "Dev Rao"),
    ("Cut Like That", "Eve O'Neal", "Femi Cole"),
    ("Deuces, Wild", "Gus Park", "Hana Berg"),
    ("Nil by Mouth", "Ivy Tran", "Jon Weiß"),
    ("Sandbaggers", "Kofi Addo", "Lena Ruiz"),
    ('The "Possibles"', "Marcus Hill Jr.", "Nia Hill"),
    ("Boston Bound", "Omar Said", "Pia Lund"),
    ("4 & a Possible", "Quinn Lee", "Renée Dubois"),
    ("Big Joker Energy", "Sam Diaz", "Tess Moore"),
    ("Board Members", "Uma Shah", "Vic Young"),
    ("Set Happens", "Will Ford", "Xia Chen"),
    ("Wheels", "Yara Aziz", "Zoë King"),
]


def each_cell(change):
    return lambda rows: as_csv([[change(cell) for cell in row] for row in rows])


SAVED = {
    "tabs": lambda rows: as_csv(rows, delimiter="\t"),
    "semicolons": lambda rows: as_csv(rows, delimiter=";"),
    "bars": lambda rows: as_csv(rows, delimiter="|"),
    "sep line": lambda rows: b"sep=;\r\n" + as_csv(rows, delimiter=";"),
    "all quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL),
    "old Mac": lambda rows: as_csv(rows, "mac_roman").replace(b"\r\n", b"\r"),
    "DOS": lambda rows: as_csv(rows, "cp850") + b"\x1a",
    "Windows": lambda rows: as_csv(rows, "cp1252"),
    "Unicode text": lambda rows: as_csv(rows, "utf-16", delimiter="\t"),
    "UTF-16 with no mark": lambda rows: as_csv(rows, "utf-16-be"),
    "title": lambda rows: b"Teams\n\nWinter Open, 2026\n" + as_csv(rows),
    "empty rows": lambda rows: as_csv([line for row in rows for line in (row, [], ["", ""])]),
    "empty first column": lambda rows: as_csv([["", *row] for row in rows]),
    "columns reversed": lambda rows: as_csv([row[::-1] for row in rows]),
    "capital headings": lambda rows: as_csv([[cell.upper() for cell in rows[0]], *rows[1:]]),
    "headings again": lambda rows: as_csv([*rows[:7], *rows[:1], *rows[7:]]),
    "total": lambda rows: as_csv([*rows, ["Total", "13"]]),
    "padded": each_cell(lambda cell: f" {cell}\xa0"),
    "decomposed accents": each_cell(lambda cell: unicodedata.normalize("NFD", cell)),
    "encoded twice": each_cell(lambda cell: cell.encode().decode("cp1252")),
    "colour codes": each_cell(lambda cell: f"\x1b[32m{cell}\x1b[0m"),
    "workbook": as_xlsx,
    "second sheet": lambda rows: as_xlsx([["Doors open at six"]], rows),
}


@pytest.mark.parametrize("name", TABLES)
def test_each_table_holds_the_same_thirteen_pairs(name):
    assert teams(read_roster(sample(name))) == THIRTEEN


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", TABLES)
def test_the_way_a_table_is_saved_changes_nothing(name, way):
    assert teams(read_roster(SAVED[way](sample_rows(name)))) == THIRTEEN


def test_a_team_that_signed_up_twice_is_one_entry_and_both_rows_are_named():
    roster = read_roster(sample("form-responses.csv"))
    assert roster.entries[1].rows == (3, 10)
    assert roster.warnings == (
        "“Book Club” signed up twice, in rows 3 and 10, and is listed once.",
    )


def test_a_forms_own_address_and_phone_belong_to_player_one():
    assert read_roster(sample("form-responses.csv")).entries[1].players == (
        Person("Carla Núñez", "carla@example.com", "(555) 010-0101"),
        Person("Dev Rao", "dev@example.com"),
    )


def test_row_numbers_are_not_seeds_and_titles_need_no_warning():
    roster = read_roster(sample("spreadsheet-export.csv"))
    assert {entry.seed for entry in roster.entries} == {None}
    assert roster.warnings == ()


def test_ticket_holders_with_no_team_wait_for_a_partner():
    roster = read_roster(sample("ticket-export.csv"))
    assert roster.unpaired == (
        Person("Abe Stone", "abe@example.com"),
        Person("Bea Quist", "bea@example.com"),
    )
    assert roster.warnings == (
        "Abe Stone (row 28) and Bea Quist (row 29) are waiting for a partner.",
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_the_pasted_list_holds_seven_pairs(encoding):
    assert teams(read_roster(sample("pasted-list.txt").decode().encode(encoding))) == [
        ("Ada Obi & Ben Ito", "Ada Obi", "Ben Ito"),
        ("Carla Núñez & Dev Rao", "Carla Núñez", "Dev Rao"),
        ("Eve O'Neal & Femi Cole", "Eve O'Neal", "Femi Cole"),
        *THIRTEEN[3:6],
        ("Sandy Anderson & Mary-Jo Rand", "Sandy Anderson", "Mary-Jo Rand"),
    ]


@pytest.mark.parametrize(
    ("name", "people"),
    [("form-responses.csv", 26), ("ticket-export.csv", 28), ("pasted-list.txt", 14)],
)
def test_with_no_partners_everyone_is_an_entry(name, people):
    roster = read_roster(sample(name), team_size=1)
    assert len(roster.entries) == people
    assert all(entry == player for entry, player in teams(roster))
    assert roster.unpaired == ()
