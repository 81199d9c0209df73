import io
from pathlib import Path

import pytest
from openpyxl import Workbook

from tournaments.events.roster import Layout, RosterError, read_glance, read_roster

SAMPLES = Path(__file__).parent / "samples"
GERMAN = [
    ["Spieler A", "Post", "Mannschaft", "Spieler B"],
    ["Jörg Weiß", "j@example.com", "Asse", "Uta Roth"],
    ["Ina Alt", "", "Buben", "Tom Neu"],
]
MEANING = ("name_1", "email_1", "team", "name_2")


def saved(kind):
    if kind != "xlsx":
        return "\n".join(kind.join(row) for row in GERMAN).encode()
    book, file = Workbook(), io.BytesIO()
    for row in GERMAN:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def teams(roster):
    return [(entry.name, *(player.name for player in entry.players)) for entry in roster.entries]


@pytest.mark.parametrize("kind", [",", ";", "\t", "xlsx"])
def test_a_table_whose_headings_are_not_understood_is_read_as_assigned(kind):
    glance = read_glance(saved(kind))
    assert (glance.layout, list(glance.cells[0])) == (Layout(("",) * 4, 1), GERMAN[0])
    roster = read_roster(saved(kind), layout=Layout(MEANING))
    assert teams(roster) == [("Asse", "Jörg Weiß", "Uta Roth"), ("Buben", "Ina Alt", "Tom Neu")]
    assert roster.entries[0].players[0].email == "j@example.com"


def test_with_no_heading_row_the_first_row_is_a_team():
    roster = read_roster(b"Ann,Bo\nCy,Di", layout=Layout(("name_2", "name_1"), 0))
    assert teams(roster) == [("Bo & Ann", "Bo", "Ann"), ("Di & Cy", "Di", "Cy")]


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.csv")), ids=lambda path: path.name)
def test_the_columns_that_were_recognised_can_be_sent_back_unchanged(sample):
    data = sample.read_bytes()
    assert read_roster(data, layout=read_glance(data).layout) == read_roster(data)


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        (("team", "email_1"), "holds the players' names"),
        (("name_1", "", "name_1"), "Columns 1 and 3"),
        (("name_1", "shoe"), "cannot hold “shoe”"),
        ((*MEANING, "seed"), "has only 4"),
    ],
)
def test_an_assignment_that_cannot_work_names_the_cause(columns, cause):
    with pytest.raises(RosterError, match=cause):
        read_roster(saved(";"), layout=Layout(columns))


def test_a_file_that_is_no_table_has_nothing_to_assign():
    assert read_glance(b"%PDF-1.7") is None
