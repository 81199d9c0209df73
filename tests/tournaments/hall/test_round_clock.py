from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from gameplay.refusals import Conflict, Forbidden, Invalid
from tests.events import Event, make_organizer
from tests.hall import Phone
from tournaments.hall.clock import late_matches, read_clock, run_clock

pytestmark = pytest.mark.django_db


@pytest.fixture
def wait():
    with time_machine.travel(timezone.now().replace(microsecond=0), tick=False) as traveller:
        yield lambda minutes: traveller.shift(timedelta(minutes=minutes))


@pytest.fixture
def event(wait):
    return Event("single_elimination", rules={"ending": {"max_minutes": 40}})


def press(event, action, minutes=None):
    run_clock(tournament=event.tournament, action=action, minutes=minutes, by=event.organizer)
    return str(read_clock(event.tournament))


def test_the_clock_starts_from_the_rules_and_stands_still_while_paused(event, wait):
    assert press(event, "start") == "40:00"
    wait(10)
    assert press(event, "pause") == "30:00"
    wait(60)
    assert press(event, "extend", 2) == "32:00"
    assert press(event, "resume") == "32:00"
    wait(90)
    assert press(event, "extend") == "5:00"
    assert press(event, "clear") == "None"


def test_time_up_marks_the_tables_it_timed_and_not_the_next_round(event, wait):
    press(event, "start", 20)
    assert late_matches(event.tournament) == set()
    wait(21)
    event.beat("A", "D")
    slow = event.match("B", "C")
    assert late_matches(event.tournament) == {slow.pk}
    assert Phone(slow).sees["clock"] == {"seconds_left": 0, "paused": False}
    event.beat("B", "C")
    assert Phone(event.match("A", "B")).sees["clock"] is None
    assert late_matches(event.tournament) == set()


def test_with_no_clock_a_table_is_late_by_its_rules(event, wait):
    wait(39)
    assert late_matches(event.tournament) == set()
    wait(2)
    assert len(late_matches(event.tournament)) == 2


def test_the_clock_refuses_what_it_cannot_do(event):
    with pytest.raises(Conflict, match="not been started"):
        press(event, "pause")
    with pytest.raises(Invalid, match="from 1 to 1440"):
        press(event, "start", 0)
    with pytest.raises(Forbidden):
        run_clock(tournament=event.tournament, action="start", by=make_organizer())


def test_the_time_left_from_a_round_that_ends_early_does_not_time_the_next(event, wait):
    press(event, "start", 20)
    wait(18)
    event.beat("A", "D")
    assert str(read_clock(event.tournament)) == "2:00"
    event.beat("B", "C")
    assert read_clock(event.tournament) is None
    wait(3)
    assert late_matches(event.tournament) == set()
    assert press(event, "start", 20) == "20:00"


def test_in_open_play_the_clock_outlasts_the_first_tables(wait):
    event = Event("open_play")
    press(event, "start", 90)
    event.play(limit=2)
    assert str(read_clock(event.tournament)) == "90:00"
