"""Creating and changing a series, and choosing its tournaments."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import pairwise
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.circuit import saving
from tournaments.circuit.models import Series
from tournaments.circuit.models.series import MAX_POINTS
from tournaments.circuit.saving import refuse
from tournaments.circuit.series.events import is_counted_unasked
from tournaments.circuit.series.periods import Scoring, this_month
from tournaments.events.models import Tournament
from tournaments.players.club_log import log_change
from tournaments.players.clubs import require_organizer
from tournaments.players.models import Club, Player

SETTINGS = (
    *saving.NAMING,
    *("period", "first_day", "last_day", "points", "points_for_playing", "best", "counts_all"),
)
MAX_PLACES = 128


@transaction.atomic
def create_series(*, club: Club, by: Player, **settings: Any) -> Series:
    """`settings` are any of SETTINGS. With no first day, it begins with this month."""
    require_organizer(by, club.pk)
    series = Series(club=club, time_zone=club.time_zone)
    series.first_day = this_month(series)
    _save(series, settings, by)
    return series


@transaction.atomic
def update_series(*, series: Series, by: Player, **settings: Any) -> Series:
    """New points apply from this month on. A table over a span of dates is added up afresh."""
    series = saving.lock_to_organize(series, by)
    was = Scoring.of(series)
    _save(series, settings, by)
    before = this_month(series).isoformat()
    if was != Scoring.of(series) and all(e["before"] < before for e in series.earlier_scoring):
        series.earlier_scoring.append({"before": before, **asdict(was)})
        series.save(update_fields=["earlier_scoring"])
    return series


@transaction.atomic
def delete_series(*, series: Series, by: Player) -> None:
    saving.delete_row(saving.lock_to_organize(series, by), by)


@transaction.atomic
def add_tournament(*, series: Series, tournament: Tournament, by: Player) -> None:
    series = saving.lock_to_organize(series, by)
    if tournament.club_id != series.club_id or tournament.one_match:
        refuse("tournament", _("Choose one of this club's own tournaments."))
    if tournament.visibility == Tournament.Visibility.PRIVATE:
        refuse("tournament", _("A series is public, so a private tournament cannot count in it."))
    series.tournaments.add(tournament)
    facts = {"event": tournament.name, "name": series.name}
    log_change(series.club_id, by, _("Added %(event)s to the series %(name)s.") % facts)


@transaction.atomic
def remove_tournament(*, series: Series, tournament: Tournament, by: Player) -> None:
    series = saving.lock_to_organize(series, by)
    if series.counts_all and is_counted_unasked(tournament):
        sentence = _("The series counts every public tournament. Turn that off to choose them.")
        refuse("tournament", sentence)
    if series.tournaments.contains(tournament):
        series.tournaments.remove(tournament)
        facts = {"event": tournament.name, "name": series.name}
        log_change(series.club_id, by, _("Took %(event)s out of the series %(name)s.") % facts)


def _save(series: Series, settings: dict[str, Any], by: Player) -> None:
    if "points" in settings:
        settings["points"] = _points(settings["points"])
    if settings.get("first_day") is None:
        settings.pop("first_day", None)
    saving.save_settings(series, settings, SETTINGS, by)
    saving.check_days(series.first_day, series.last_day)
    if series.points_for_playing > series.points[-1]:
        refuse("points_for_playing", _("A lower place cannot be worth more than a higher one."))


def _points(points: Sequence[int]) -> list[int]:
    if not 1 <= len(points) <= MAX_PLACES or not all(0 <= each <= MAX_POINTS for each in points):
        sentence = _("Give points for 1 to %(places)d places, each from 0 to %(most)d.")
        refuse("points", sentence % {"places": MAX_PLACES, "most": MAX_POINTS})
    if any(lower > higher for higher, lower in pairwise(points)):
        refuse("points", _("A lower place cannot be worth more than a higher one."))
    return list(points)
