"""Nights on the wall, and next season's divisions. Neither needs the database."""

from datetime import date, time
from zoneinfo import ZoneInfo

import pytest

from gameplay.refusals import Invalid
from tests.leagues import NEW_YORK, SPRING
from tournaments.leagues.promotion import next_divisions
from tournaments.leagues.timetable import Terms, check_terms, nights_of


def nights(needed, **terms):
    return nights_of(Terms(**SPRING | terms), NEW_YORK, needed)


def test_tuesdays_at_seven_stay_at_seven_when_the_clocks_go_forward():
    found = nights(4)
    walls = [f"{night.astimezone(ZoneInfo(NEW_YORK)):%d %H:%M}" for night in found]
    assert walls == ["02 19:00", "09 19:00", "16 19:00", "23 19:00"]
    assert [night.hour for night in found] == [0, 0, 23, 23]


def test_a_night_at_a_time_that_does_not_exist_is_refused():
    with pytest.raises(Invalid, match="02:30 on 14 March 2027 does not exist in America/New_York"):
        nights(2, first_night=date(2027, 3, 7), time=time(2, 30))


def test_a_time_that_happens_twice_asks_which():
    twice = {"first_night": date(2027, 11, 7), "time": time(1, 30)}
    with pytest.raises(Invalid, match="the first or the second"):
        nights(1, **twice)
    hours = [nights(1, **twice, repeated_hour=which)[0].hour for which in ("first", "second")]
    assert hours == [5, 6]


def test_a_season_that_does_not_fit_says_how_many_nights_are_missing():
    terms = {"blackout": [date(2027, 3, 9)], "last_date": date(2027, 3, 23)}
    assert len(nights(3, **terms)) == 3
    with pytest.raises(Invalid, match=r"2 nights are missing\. It needs 5, and would end on 6 Apr"):
        nights(5, **terms)


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"playoff_teams": 1}, "playoff_teams"),
        ({"playoff_teams": 2, "best_of": 2}, "best_of"),
        ({"cycles": 0}, "cycles"),
        ({"first_night": date(9999, 12, 31)}, "first_night"),
        ({"last_date": date(2027, 3, 1)}, "last_date"),
    ],
)
def test_bad_terms_name_their_field(terms, field):
    with pytest.raises(Invalid) as refused:
        check_terms(Terms(**SPRING | terms))
    assert list(refused.value.fields) == [field]


@pytest.mark.parametrize(
    ("tables", "places", "gone", "new", "expected"),
    [
        ("ABCD EFGH IJKL", 1, "", "", "ABCE DFGI HJKL"),
        ("ABCD EFGH", 2, "", "Z", "ABEF CDGHZ"),
        ("ABCD EFGH", 0, "", "", "ABCD EFGH"),
        # Whoever quits takes a relegation place, and further gaps are filled from below.
        ("ABCD EFGH IJKL", 1, "B", "", "ACDE FGIJ HKL"),
        ("ABCD EFGH", 1, "AB", "", "CDEF GH"),
        ("ABCD EFGH", 1, "E", "", "ABCF DGH"),
        ("ABC DE", 1, "E", "", "ABDC"),
    ],
)
def test_next_seasons_divisions(tables, places, gone, new, expected):
    proposed = next_divisions(tables.split(), places, set(gone), new)
    assert " ".join(map("".join, proposed)) == expected
