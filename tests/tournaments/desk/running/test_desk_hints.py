"""What the desk says so that nobody in the room is forgotten."""

import pytest

from tests.events import scores
from tests.tournaments.desk.running.desks import Desk, words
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
