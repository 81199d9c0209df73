import csv
import io
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.events import GROUPS_THEN_PLAYOFF, Event, make_organizer, make_player
from tests.tournaments.desk.setup_pages import error_by, press, signed_in, text_of, url
from tournaments.events.models import Tournament
from tournaments.players.models import SignInLink

pytestmark = pytest.mark.django_db
SAMPLE = Path(__file__).parents[1] / "events/roster/samples/form-responses.csv"


def page_of(event, name="desk_entries", *args, **query):
    return signed_in(event.organizer).get(url(name, event.tournament, *args), query)


def names(event):
    return [entry.name for entry in event.tournament.entries.all()]


def paste(event, text):
    return press(page_of(event, "desk_roster"), "Preview", text=text)


def test_from_an_empty_home_page_to_a_started_tournament():
    client = signed_in(make_organizer())
    assert "Run your first tournament" in text_of(client.get(url("index")))
    page = press(
        client.get(url("events_tournament_add")), "Create", name="Spring Open", expected=32
    )
    assert "No entries yet" in text_of(page)
    tournament = Tournament.objects.get()

    upload = SimpleUploadedFile("form-responses.csv", SAMPLE.read_bytes())
    preview = press(client.get(url("desk_roster", tournament)), "Preview", file=upload)
    assert not tournament.entries.exists()
    page = press(preview, "Confirm")
    imported = tournament.entries.count()
    assert f"New{imported} Updated0" in text_of(preview)

    page = press(page, "Add bots")
    assert tournament.entries.count() == imported + 1
    started = press(press(page, "Refit the plan"), "Start the tournament", follow=False)
    assert started.url == url("desk_run", tournament)
    tournament.refresh_from_db()
    assert tournament.status == "running"
    assert [stage.format for stage in tournament.stages.all()] == [
        "round_robin",
        "single_elimination",
    ]
    assert "In play Spring Open" in text_of(client.get(url("index")))


def test_a_second_import_shows_what_is_new_updated_and_unchanged():
    event = Event("swiss", 0, start=False)
    press(paste(event, "Aces: Ann & Bo\nKings: Cy & Di"), "Confirm")
    preview = paste(event, "Aces: Ann & Bo\nKings: Cy & Ed\nJacks: Flo & Gus\nHal")
    assert "New1 Updated1 Unchanged1 Without a partner1" in text_of(preview)
    assert "Waiting for a partner: Hal" in text_of(preview)


def test_a_roster_that_cannot_be_read_is_refused_by_its_field():
    event = Event("swiss", 0, start=False)
    upload = SimpleUploadedFile("list.pdf", b"%PDF-1.4")
    page = press(page_of(event, "desk_roster"), "Preview", file=upload)
    assert "This is a PDF" in error_by(page, "file")
    assert "one or the other" in text_of(paste(event, " "))


def test_only_the_latest_preview_can_be_confirmed():
    event = Event("swiss", 0, start=False)
    earlier = paste(event, "Aces: Ann & Bo")
    paste(event, "Kings: Cy & Di")
    assert "out of date" in text_of(press(earlier, "Confirm"))
    assert names(event) == []


def test_a_team_is_added_by_names_or_usernames():
    event, ann = Event("swiss", 0, start=False), make_player("ann")
    page = press(page_of(event), "Add entry", player_1="@Ann", player_2="Bo Diaz")
    assert event.entry("ann & Bo Diaz").players[0] == ann
    page = press(page, "Add entry", player_1="@nobody", player_2="Cy")
    assert "Nobody has the username “nobody”" in text_of(page)
    page = press(page, "Add entry", player_1="Cy", player_2="Di", name="ANN & bo diaz")
    assert "already an entry" in error_by(page, "name")
    assert len(names(event)) == 1


def test_several_bot_teams_are_added_at_once():
    event = Event("swiss", 0, start=False, venue="online")
    press(page_of(event), "Add bots", count=3, level="easy")
    assert [place.player.bot_level for place in event.tournament.places.all()] == ["easy"] * 6


def test_those_waiting_are_paired_by_hand_with_a_bot_or_at_random():
    event = Event("swiss", 0, start=False, venue="online")
    page = press(paste(event, "Aces: Al & Bea\nAnn\nBo\nCy\nDi\nEd\nFlo\nGus"), "Confirm")
    ids = {line.player.name: line.player_id for line in event.tournament.waiting.all()}
    assert "has 2 players" in text_of(press(page, "Pair those", player=[ids["Ann"]]))
    press(page, "Pair those", player=[ids["Ann"], ids["Cy"]])
    press(page, "Partner with a bot", player=[ids["Bo"]])
    press(page, "Remove", player=[ids["Gus"]])
    assert names(event) == ["Aces", "Ann & Cy", "Bo & Ace Bot"]
    press(page, "Pair all at random")
    assert (len(names(event)), event.tournament.waiting.count()) == (4, 1)


def test_an_entry_is_renamed_and_removed():
    event = Event("swiss", 2, start=False)
    page = page_of(event, "desk_entry_edit", event.entry("A"))
    assert "already an entry" in error_by(press(page, "Save", name="b"), "name")
    press(page, "Save", name="Aces")
    assert names(event) == ["Aces", "B"]
    press(page, "Remove this entry")
    assert names(event) == ["B"]


def test_a_late_entry_takes_a_bye_and_rows_lead_to_the_entry_in_play():
    event = Event("single_elimination", 3)
    page = press(page_of(event), "Add entry", player_1="Ann", player_2="Bo", name="Late")
    assert "A v Late" in event.pairs()
    assert url("desk_entry", event.tournament, event.entry("Late")) in page.content.decode()
    assert "no free bye" in text_of(press(page, "Add entry", player_1="Cy", player_2="Di"))


def test_a_plan_too_big_for_the_field_is_refitted_and_keeps_its_other_choices():
    final = {"format": "single_elimination", "best_of": 3, "rules": {"ending": {"target": 300}}}
    groups = {"format": "round_robin", "options": {"groups": 4}, "advance": 2}
    event = Event([groups, final], 6, start=False)
    page = page_of(event)
    assert "The plan does not fit these entries" in text_of(page)
    page = press(page, "Refit the plan")
    first, second = event.tournament.stages.all()
    assert (first.options, second.best_of, second.rules) == ({"groups": 2}, 3, final["rules"])
    assert "Refit the plan" not in text_of(page)


def test_a_plan_of_the_organizers_own_is_questioned_only_when_it_cannot_work():
    stages = [{"format": "swiss", "options": {"rounds": 5}}]
    assert "Refit" not in text_of(page_of(Event(stages, 8, start=False)))
    assert "“Groups, then a play-off” would work" in text_of(page_of(Event(stages, 4, start=False)))


def test_a_ready_plan_that_the_field_has_outgrown_can_be_swapped():
    event = Event("round_robin", 12, start=False)
    page = page_of(event)
    assert "Ready to start" in text_of(page)
    assert "Your plan is “Everyone plays everyone, 3 to 8 teams”" in text_of(page)
    press(page, "Refit the plan")
    assert [stage.options for stage in event.tournament.stages.all()] == [{"groups": 3}, {}]


def test_seeding_redraws_until_there_is_a_result():
    event = Event("single_elimination", 4)
    order = ",".join(str(event.entry(name).pk) for name in "ADCB")
    page = press(page_of(event, "desk_seeding"), "Save this order", order=order)
    assert event.pairs()[:2] == ["A v B", "D v C"]
    assert "not an order" in text_of(press(page, "Save this order", order="1,x"))
    assert "List each of the 4" in text_of(press(page, "Save this order", order=f"{order},0"))
    event.beat("A", "B")
    assert "A result is in" in text_of(press(page, "Seed at random"))


def test_a_field_past_djangos_limit_on_form_fields_can_be_seeded():
    event = Event("swiss", 1100, start=False)
    before = names(event)
    press(page_of(event, "desk_seeding"), "Seed at random", follow=False)
    shuffled = names(event)
    assert shuffled != before
    press(page_of(event, "desk_seeding"), "Save this order", follow=False)
    assert names(event) == shuffled


def test_a_roster_is_imported_over_more_than_a_thousand_players():
    event = Event("swiss", 510, start=False)
    assert "New0 Updated1" in text_of(paste(event, "A: Ann & Bo"))


def test_entries_are_found_by_team_or_player():
    event = Event("swiss", ["Aces", "Kings"], start=False)
    found = page_of(event, q="kings 2").context["page"]
    assert [entry.name for entry in found] == ["Kings"]


def test_links_are_downloaded_and_replaced():
    event = Event("swiss", ["=Aces"], start=False)
    make_player("ann")
    press(page_of(event), "Add entry", player_1="@ann", player_2="Bo")
    table = page_of(event, "desk_links_download").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(table)))
    assert [bool(row["Link"]) for row in rows] == [True, True, False, True]
    assert not rows[0]["Team"].startswith("=")
    old, page = rows[0]["Link"], page_of(event, "desk_links")
    assert f"Bo: {rows[3]['Link']}" in text_of(page)
    assert Client().get(old).status_code in (200, 302)

    page = press(page, "Replace")
    new = SignInLink.objects.get(player__name="=Aces 1").token
    assert new in page.content.decode()
    assert new not in old
    assert Client().get(old).status_code >= 400


@pytest.mark.parametrize("name", ["desk_entries", "desk_seeding", "desk_links", "desk_format"])
def test_a_page_takes_no_more_queries_for_a_larger_field(name):
    def queries(size):
        event = Event(GROUPS_THEN_PLAYOFF, size, start=False)
        client, address = signed_in(event.organizer), url(name, event.tournament)
        with CaptureQueriesContext(connection) as captured:
            assert client.get(address).status_code == 200
        return len(captured)

    assert queries(120) == queries(8)


def test_a_second_import_knows_names_whose_quotation_marks_were_curled():
    event = Event("swiss", 0, start=False)
    press(paste(event, """The "Possibles": Eve O'Neal & Femi Cole"""), "Confirm")
    players = event.tournament.entries.get().players
    press(paste(event, "The “Possibles”: Eve O’Neal & Femi Cole"), "Confirm")
    assert event.tournament.entries.get().players == players
