"""What the desk says so that nobody in the room is forgotten."""

import pytest
from django.utils import timezone

from tests.events import scores, work
from tests.tournaments.desk.running.desks import Desk, words
from tournaments.desk.running import board
from tournaments.events.models import Tournament
from tournaments.hall.room import set_table_count
from tournaments.matches.calendar import events_of_player
from tournaments.matches.results import enter_result
from tournaments.matches.withdrawals import withdraw

pytestmark = pytest.mark.django_db


def test_before_the_start_it_says_who_the_door_has_not_seen_and_who_is_alone():
    desk = Desk("swiss", start=False)
    assert "checked in" not in words(desk.open("run"))
    desk.send("door_mark", player=desk.entry("A").players[0].pk, mark="in")
    desk.send("door", first="Sol Oh")
    page = words(desk.open("run"))
    assert "3 have not checked in, and will be drawn unless you drop the absent." in page
    assert "1 player has no partner yet, and would be left out." in page


def test_an_entry_with_a_bye_or_a_withdrawn_opponent_is_on_the_desk_the_wall_and_the_screen():
    desk = Desk("swiss", 5)
    assert desk.pairs(called=True) == ["A v C", "B v D"]
    withdraw(entry=desk.entry("C"), by=desk.organizer)
    assert "No opponent this round: A · E " in words(desk.open("run"))
    assert "A A 1 & A 2 Won by forfeit C" in words(desk.open("print_pairings"))
    assert "Won by forfeit" in words(desk.open("projector"))


def test_no_button_is_offered_for_a_draw_that_is_about_to_be_made():
    desk = Desk("swiss")
    for card in desk.cards(called=True):
        enter_result(match=card.match, claim=scores([500, 100]), by=desk.organizer)
    page = words(desk.open("run"))
    assert "Drawing the next round…" in page
    assert "Draw the next round" not in page


def test_whoever_sits_a_round_out_is_told_so():
    desk = Desk("rotating_partners", 5)
    playing = {entry for side in desk.cards(called=True)[0].sides for entry in side.entries}
    name = desk.tournament.entries.exclude(pk__in=playing).get().name
    assert f"No opponent this round: {name} " in words(desk.open("run"))
    assert f"{name} Sits out" in words(desk.open("print_pairings"))
    assert words(desk.open("print_pairings", by="player")).count("Sits out") == 1
    assert "Sits out" in words(desk.open("projector"))


def test_the_queue_of_open_play_is_kept_at_the_desk_until_time_is_called():
    desk = Desk("open_play", 3)
    assert "In the queue C Rest" in words(desk.open("run"))
    assert "C Waiting" in words(desk.open("print_pairings"))
    page = words(desk.send("entry", desk.entry("C").pk, action="rest", from_desk="yes"))
    assert "Nobody is waiting. Resting C Return" in page
    assert "Resting" in words(desk.open("projector"))
    page = words(desk.send("do_call-time"))
    assert "Time has been called" in page
    assert "In the queue" not in page


def test_byes_to_come_are_not_counted_as_matches_to_be_decided():
    desk = Desk([{"format": "double_elimination", "options": {"reset": False}}], 6)
    assert "10 matches to be decided" in words(desk.open("run"))


def test_in_a_knock_out_a_winner_finds_its_name_while_it_waits_for_an_opponent():
    desk = Desk("single_elimination")
    desk.beat("A", "D")
    page = words(desk.open("print_pairings"))
    assert "A Waiting B " in page
    assert "D Waiting" not in page


@pytest.mark.parametrize(("status", "seen"), [("draft", False), ("open", True)])
def test_entrants_see_a_cancelled_event_only_if_they_could_before(status, seen):
    desk = Desk("swiss", 2, start=False, starts_at=timezone.now(), status=status)
    desk.send("do_cancel")
    assert desk.tournament.status == "cancelled"
    assert Tournament.objects.visible_to(desk.entry("A").players[0]).exists() is seen
    assert Tournament.objects.announced().exists() is seen
    assert Tournament.objects.visible_to(desk.organizer).exists()
    assert bool(events_of_player(desk.entry("A").players[0])) == seen


def test_a_match_called_while_the_page_is_being_made_pushes_no_table_off_it(monkeypatch):
    desk = Desk("open_play", 6, start=False)
    set_table_count(tournament=desk.tournament, table_count=2, by=desk.organizer)
    desk.start()
    enter_result(match=desk.match("A", "B"), claim=scores([500, 100]), by=desk.organizer)
    needing_attention = board.needing_attention

    def after_the_next_draw(tournament):
        work()
        return needing_attention(tournament)

    monkeypatch.setattr(board, "needing_attention", after_the_next_draw)
    assert 'data-table="2"' in desk.open("run").text
    assert len(desk.cards(called=True)) == 2
