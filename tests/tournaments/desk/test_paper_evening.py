"""An evening with no phone and no network: the organizer has the desk and what it prints."""

import csv
import io
import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.evening import ABSENT, PRESENT, ROSTER, STRENGTH, WALK_IN, final_scores
from tests.events import make_organizer, work
from tests.tournaments.desk.running.desks import hidden_fields, words
from tests.tournaments.desk.setup_pages import press, signed_in, url
from tournaments.events.models import Tournament
from tournaments.events.roster import read_roster
from tournaments.matches.cards import match_cards

pytestmark = pytest.mark.django_db


class Organizer:
    def __init__(self):
        self.client = signed_in(make_organizer())
        form = self.client.get(url("events_tournament_add"))
        press(
            form,
            "Create",
            name="Friday",
            venue="in_person",
            expected=13,
            plan="one_evening",
            approve_cuts=True,
        )
        self.tournament = Tournament.objects.get()

    def open(self, page, *ids, **query):
        work()
        answer = self.client.get(url(f"desk_{page}", self.tournament, *ids), query)
        assert answer.status_code == 200
        return answer

    def pairings(self):
        """The printed list by table: each row's table, match number and two teams."""
        rows = re.findall(r"<tr>(.*?)</tr>", self.open("print_pairings", by="table").text, re.S)
        cells = [re.findall(r">\s*([^<>\s][^<>]*?)\s*<", row) for row in rows]
        return [[unescape(cell) for cell in row] for row in cells if row[0].startswith("Table ")]

    def type_in(self, table, scores):
        """Find the table on the desk by its number, and type the two scores from its sheet."""
        page = self.open("run", q=table.removeprefix("Table "))
        return press(page, "Save", score_1_0=scores[0], score_1_1=scores[1])

    def play_what_is_printed(self):
        for table, _match, *teams in self.pairings():
            self.type_in(table, final_scores(*teams))


def test_a_thirteen_team_evening_is_run_on_paper_and_the_desk_alone():
    desk = Organizer()
    upload = SimpleUploadedFile("roster.csv", ROSTER.encode())
    press(press(desk.open("roster"), "Preview", file=upload), "Confirm")
    press(desk.open("tables"), "Save the room", table_count=6)
    assert all(team in words(desk.open("print_door_list")) for team in (*PRESENT, ABSENT))
    assert "Table 6" in words(desk.open("print_table_cards", codes="no"))

    for entry in desk.tournament.entries.exclude(name=ABSENT):
        ticked = {"player": entry.players[0].pk, "mark": "in"}
        desk.client.post(url("desk_door_mark", desk.tournament), ticked)
    press(desk.open("door"), "Add and check in", first="Wal", second="Kin", name=WALK_IN)
    press(desk.open("door_absent"), "Drop")
    assert "13 entries are waiting to start" in words(desk.open("run"))
    press(desk.open("run"), "Start the tournament")

    first = desk.pairings()
    assert [row[0] for row in first] == [f"Table {number}" for number in range(1, 7)]
    assert f"{WALK_IN} Wal & Kin Bye" in words(desk.open("print_pairings"))
    sheets = words(desk.open("print_score_sheets"))
    assert all(f"Table {table} Round Round 1" in sheets for table in range(1, 7))

    # Table 1's sheet is typed the wrong way round, and the losers bring it back to the desk.
    (table, _match, *teams), *others = first
    desk.type_in(table, final_scores(*teams)[::-1])
    wrong = match_cards(desk.tournament.matches.filter(table__number=1))[0]
    preview = press(desk.open("match", wrong.id), "Preview", score_1_0=260, score_1_1=120)
    assert "It stands as Gaps won, 260–120 It would become Aces won, 260–120" in words(preview)
    assert hidden_fields(press(preview, "Save the correction"))["replaces"] == "2"
    for table, _match, *teams in others:
        desk.type_in(table, final_scores(*teams))

    leaving = desk.tournament.entries.get(name="Kings")
    press(desk.open("entry", leaving), "Withdraw them")
    assert "Won by forfeit Kings" in words(desk.open("print_pairings"))
    desk.play_what_is_printed()
    desk.play_what_is_printed()
    press(desk.open("run"), "Approve the cut")
    assert WALK_IN in words(desk.open("print_bracket"))
    desk.play_what_is_printed()
    desk.play_what_is_printed()

    assert f"Champion {WALK_IN} Wal & Kin" in words(desk.open("run"))
    assert re.search(rf"Final placings .* 1 {WALK_IN} ", words(desk.open("print_standings")))
    exported = desk.client.get(reverse("api:standings-csv", args=[desk.tournament.slug])).content
    rows = list(csv.DictReader(io.StringIO(exported.decode("utf-8-sig"))))
    assert (rows[0]["Team"], rows[0]["Wins"]) == (WALK_IN, "2")  # in the play-off
    assert {row["Team"]: row["Status"] for row in rows}["Kings"] == "withdrawn"
    assert {entry.name for entry in read_roster(exported, team_size=2).entries} == set(STRENGTH)
