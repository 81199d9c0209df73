import csv
import io
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from tournaments.events.roster import Person, RosterEntry, read_roster
from tournaments.events.roster.export import roster_rows, write_table

NAMES = ["=1+1", "'=1+1", "+1", "-5", "@us", "Deuces, Wild", "<b>Us</b>", 'A "B"; C', "007", "#N/A"]
BOT = Person("Robin", bot="standard")


def read_back(entries, kind, **options):
    roster = read_roster(write_table(roster_rows(entries), kind), **options)
    assert roster.warnings == ()
    return [replace(entry, rows=()) for entry in roster.entries]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_exported_teams_read_back_the_same(kind):
    entries = [
        RosterEntry(name, (Person(f"=Zoë {seed}", f"z{seed}@example.com"), BOT), seed)
        for seed, name in enumerate(NAMES, start=1)
    ]
    entries += [RosterEntry("Bots", (BOT, BOT)), RosterEntry("More bots", (BOT, BOT))]
    assert read_back(entries, kind) == entries


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_exported_single_players_keep_their_entry_names(kind):
    entries = [RosterEntry("The Shark", (Person("Ada Obi"),), 2), RosterEntry("Robin", (BOT,), 1)]
    assert read_back(entries, kind, team_size=1) == entries


def test_the_entries_export_has_a_column_for_each_detail():
    entry = RosterEntry("Aces", (Person("Ada", "ada@example.com"), BOT), 1)
    headings, row = roster_rows([entry], ["confirmed"])
    assert dict(zip(headings, row, strict=True)) == {
        "Seed": 1,
        "Team": "Aces",
        "Player 1": "Ada",
        "Player 1 email": "ada@example.com",
        "Player 1 bot": "",
        "Player 2": "Robin",
        "Player 2 email": "",
        "Player 2 bot": "standard",
        "Status": "confirmed",
    }


def test_a_workbook_holds_text_as_text_and_numbers_as_numbers():
    sheet = load_workbook(io.BytesIO(write_table([NAMES, [-5, 0.5, "a\x07b"]], "xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in sheet[1]] == [(name, "s") for name in NAMES]
    assert [cell.value for cell in sheet[2][:3]] == [-5, 0.5, "ab"]


def test_csv_guards_text_that_would_be_a_formula_but_not_a_negative_number():
    text = write_table([["=1+1", " @x", "Deuces, Wild", -120, None]], "csv").decode("utf-8-sig")
    assert list(csv.reader([text])) == [["'=1+1", "' @x", "Deuces, Wild", "-120", ""]]
