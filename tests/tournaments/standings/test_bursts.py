import pytest

from tests.events import Event, scores
from tournaments.matches.results import enter_result
from tournaments.standings import counting, tasks
from tournaments.standings.selectors import standings_of


@pytest.mark.django_db
def test_a_burst_is_counted_by_its_last_task_unless_too_much_is_waiting(monkeypatch):
    event, queued = Event("swiss", 8), []
    monkeypatch.setattr(tasks.recount, "apply_async", lambda args, countdown: queued.append(args))
    for card in event.cards()[:3]:
        enter_result(match=card.match, claim=scores([500, 300]), by=event.organizer)
        tasks.queue_after_change(event.tournament.pk)
    first, second, last = queued

    def played():
        return sum(row["played"] for row in standings_of(event.tournament).rows)

    tasks.recount(*first)
    tasks.recount(*second)
    assert played() == 0
    tasks.recount(*last)
    assert played() == 6

    enter_result(match=event.cards()[3].match, claim=scores([500, 300]), by=event.organizer)
    monkeypatch.setattr(counting, "MOST_UNCOUNTED", 1)
    tasks.recount(*last)
    assert played() == 8
