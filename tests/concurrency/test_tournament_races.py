"""Two writes to one tournament at the same moment, each on its own PostgreSQL connection."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection

from gameplay.refusals import Conflict
from tests.events import Event, scores
from tournaments.matches.progress import draw_next_round, start_tournament
from tournaments.matches.results import enter_result
from tournaments.matches.withdrawals import withdraw

pytestmark = [
    pytest.mark.services,
    pytest.mark.django_db(transaction=True),
    pytest.mark.usefixtures("postgres_url"),
    pytest.mark.parametrize("attempt", range(4)),
]


def race(*calls):
    """For each call, None or the conflict that it met."""
    line = threading.Barrier(len(calls))

    def run(call):
        connection.ensure_connection()
        line.wait()
        try:
            call()
        except Conflict as conflict:
            return conflict
        finally:
            connection.close()
        return None

    assert connection.vendor == "postgresql"
    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def result(event, match, game):
    return partial(enter_result, match=match, claim=scores(game), by=event.organizer, replaces=0)


def test_of_two_different_results_one_is_confirmed_and_the_other_director_is_told(attempt):
    event = Event("single_elimination")
    match = event.match("A", "D")
    outcomes = race(result(event, match, [500, 100]), result(event, match, [100, 500]))
    [told] = filter(None, outcomes)
    assert "confirmed another result" in told.detail
    assert list(match.results.values_list("status", flat=True)) == ["confirmed"]
    assert event.cards()[-1].sides[0].name == "AD"[outcomes.index(None)]


def test_results_of_two_matches_both_reach_the_final(attempt):
    event = Event("single_elimination")
    assert race(*(result(event, c.match, [500, 100]) for c in event.cards()[:2])) == [None, None]
    assert event.pairs(called=True) == ["A v B"]


def test_drawing_twice_at_once_draws_one_round(attempt):
    event = Event({"format": "swiss", "options": {"rounds": 3}}, 8, auto_advance=False)
    event.play()
    draw = partial(draw_next_round, tournament=event.tournament, by=event.organizer)
    assert race(draw, draw).count(None) == 1
    assert [card.match.round.number for card in event.cards()] == [1] * 4 + [2] * 4


def test_starting_twice_at_once_starts_once(attempt):
    event = Event("round_robin", start=False)
    start = partial(start_tournament, tournament=event.tournament, by=event.organizer)
    assert race(start, start).count(None) == 1
    assert len(event.cards()) == 6


def test_a_result_against_a_withdrawal_is_one_order_or_the_other(attempt):
    event = Event("single_elimination")
    refused, _ = race(
        result(event, event.match("A", "D"), [500, 100]),
        partial(withdraw, entry=event.entry("A"), by=event.organizer),
    )
    assert event.card("A", "D").result.outcome == ("forfeit" if refused else "played")
    event.beat("B", "C")
    assert (event.pairs(called=True), event.champion) == (
        (["D v B"], None) if refused else ([], "B")
    )
