"""A ladder's rules, with no database. Climbers 1 to 8 join in that order."""

from datetime import UTC, datetime, timedelta

import pytest

from tournaments.circuit.ladders.replay import Bout, Joined, Left, Placed, Rungs, Terms


def day(number):
    return datetime(2027, 1, 1, tzinfo=UTC) + timedelta(days=number)


def win(on, winner, loser):
    return Bout(day(on), [winner], [loser], [winner, loser])


def order(*facts, until=9, swap=False, idle_days=None):
    start = [Terms(day(0), swap, idle_days, 2), *(Joined(day(0), n) for n in range(1, 9))]
    return "".join(map(str, Rungs([*start, *facts], day(until)).order))


@pytest.mark.parametrize(
    ("winner", "loser", "halfway", "swapped"),
    [
        (7, 1, "12374568", "72345618"),
        (4, 1, "12435678", "42315678"),
        (2, 1, "21345678", "21345678"),
        (1, 5, "12345678", "12345678"),
    ],
)
def test_a_winner_from_below_climbs_half_the_gap_or_swaps(winner, loser, halfway, swapped):
    assert order(win(1, winner, loser)) == halfway
    assert order(win(1, winner, loser), swap=True) == swapped


def test_with_partners_the_higher_winner_meets_the_higher_loser():
    assert order(Bout(day(1), [8, 3], [6, 1], [1, 3, 6, 8]), swap=True) == "32145876"


def test_the_idle_sink_past_those_who_play_but_not_past_each_other():
    played = [win(5, 2, 3), win(5, 4, 5)]
    assert order(*played, idle_days=10, until=9) == "12345678"
    assert order(*played, idle_days=10, until=10) == "23145678"
    assert order(Joined(day(1), 9), idle_days=10, until=100) == "123456789"


def test_new_terms_leave_the_past_and_a_leaver_closes_the_gap():
    swapping = Terms(day(2), True, None, 1)
    assert order(win(1, 5, 1), swapping, win(3, 8, 1)) == "82534671"
    assert order(Left(day(1), 2), Placed(day(2), 8, 1)) == "8134567"
