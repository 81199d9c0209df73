"""A season's terms, and the nights that follow from them. Nothing here touches the database."""

import datetime as dt
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from gameplay.refusals import Invalid
from tournaments.formats.plans import MAX_GAMES
from tournaments.players.wall_clock import YEARS, moment_at

WEEK = dt.timedelta(days=7)
MAX_BLACKOUT = 200
# The least and the most of each.
LIMITS = {
    "window_days": (0, 28),
    "cycles": (1, 4),
    "best_of": (1, MAX_GAMES),
    "playoff_teams": (0, 16),
    "promoted": (0, 8),
}


@dataclass(frozen=True)
class Terms:
    """A season as the organizer plans it. The fields are those of Season."""

    name: str
    first_night: dt.date
    time: dt.time
    blackout: Sequence[dt.date] = ()
    last_date: dt.date | None = None
    window_days: int = 0
    cycles: int = 1
    best_of: int = 1
    playoff_teams: int = 0
    promoted: int = 1
    # Which is meant on a night when `time` happens twice.
    repeated_hour: str = ""


def check_terms(terms: Terms) -> None:
    for name, (least, most) in LIMITS.items():
        if not least <= getattr(terms, name) <= most:
            raise _invalid(name, _("Give a number from %(a)d to %(b)d.") % {"a": least, "b": most})
    if terms.playoff_teams == 1:
        raise _invalid("playoff_teams", _("Play-offs need at least 2 teams. Give 0 for none."))
    if terms.playoff_teams and terms.best_of % 2 == 0:
        raise _invalid("best_of", _("A play-off needs a winner, so play an odd number of games."))
    if len(terms.blackout) > MAX_BLACKOUT:
        raise _invalid("blackout", _("Give at most %d dates.") % MAX_BLACKOUT)
    if terms.first_night.year not in YEARS:
        raise _invalid("first_night", _("Check the year."))
    if terms.last_date and terms.last_date < terms.first_night:
        raise _invalid("last_date", _("The last date is before the first night."))


def regular_nights(teams: int, cycles: int) -> int:
    return cycles * (teams - 1 + teams % 2)


def playoff_nights(teams: int) -> int:
    return (teams - 1).bit_length() if teams else 0


def weekly(first: dt.date, blackout: Collection[dt.date]) -> Iterator[dt.date]:
    days = (first + week * WEEK for week in count())
    return (day for day in days if day not in blackout)


def nights_of(terms: Terms, zone: str, needed: int) -> list[dt.datetime]:
    """Each at the same time on the wall, whatever the clocks do in between."""
    days = list(islice(weekly(terms.first_night, set(terms.blackout)), needed))
    if missing := sum(terms.last_date is not None and day > terms.last_date for day in days):
        sentence = ngettext(
            "The season does not fit its dates: %(missing)d night is missing.",
            "The season does not fit its dates: %(missing)d nights are missing.",
            missing,
        )
        sentence += " " + _("It needs %(needed)d, and would end on %(end)s.")
        sentence %= {"missing": missing, "needed": needed, "end": date_format(days[-1], "j F Y")}
        raise Invalid(
            sentence,
            code="does_not_fit",
            fields={"last_date": sentence},
            extra={"missing_nights": missing},
        )
    walls = (dt.datetime.combine(day, terms.time) for day in days)
    return [moment_at(wall, zone, terms.repeated_hour) for wall in walls]


def _invalid(field: str, sentence: str) -> Invalid:
    return Invalid(sentence, fields={field: sentence})
