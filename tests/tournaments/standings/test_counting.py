import pytest

from tests.events import Event, scores, work
from tournaments.matches.results import enter_result
from tournaments.standings import counting
from tournaments.standings.selectors import standings_of

pytestmark = pytest.mark.django_db


def test_standings_are_not_current_until_a_new_result_is_counted():
    event = Event("round_robin")
    before = standings_of(event.tournament)
    enter_result(match=event.match("A", "D"), claim=scores([500, 300]), by=event.organizer)
    waiting = standings_of(event.tournament)
    assert (waiting.current, waiting.version, waiting.rows) == (False, before.version, before.rows)
    work()
    after = standings_of(event.tournament)
    assert (after.current, after.version > before.version) == (True, True)
    assert sum(row["points"] for row in after.rows) == 1


def test_lost_standings_are_counted_again_from_the_results():
    event = Event("swiss", 6)
    event.play()
    rows = event.rows()
    event.tournament.standings.all().delete()
    assert list(counting.stale_tournaments()) == [event.tournament]
    assert event.rows() == rows


def test_a_circle_of_wins_is_decided_by_point_difference_and_says_so():
    event = Event("round_robin")
    for winner, loser, margin in [("A", "B", 10), ("B", "C", 200), ("C", "A", 50)]:
        event.beat(winner, loser, (500, 500 - margin))
    for winner in "ABC":
        event.beat(winner, "D")
    rows = event.rows()
    assert [(row["entry"]["name"], row["decided_by"]) for row in rows] == [
        ("B", "point_difference"),
        ("A", "point_difference"),
        ("C", "point_difference"),
        ("D", None),
    ]
    assert "Above A" in rows[0]["reason"]
    assert rows[0]["working"]["point_difference"]
