"""What a new division needs before its draw: its clocks online, or its share of the room."""

from django.db.models import Count

from tournaments.leagues.models import Division
from tournaments.matches.models import OnlineSettings, Room, Table
from tournaments.matches.online.settings import ONLINE_SETTINGS

# A fixture may be played with no director near, so the other side has a day to dispute a report.
CONFIRM_MINUTES = 24 * 60


def furnish(division: Division) -> None:
    """Terms come from last season's division at this level, or else the nearest above it."""
    tournament, season = division.tournament, division.season
    earlier = Division.objects.filter(
        season__league=season.league_id, season__number=season.number - 1, level__lte=division.level
    )
    last = earlier.values_list("tournament", flat=True).last() or 0
    if tournament.is_online:
        clocks = OnlineSettings.objects.filter(tournament=last).values(*ONLINE_SETTINGS).first()
        if clocks:
            OnlineSettings.objects.create(tournament=tournament, **clocks)
        return
    room = Room.objects.filter(tournament=last).first()
    minutes = room.confirm_minutes if room else CONFIRM_MINUTES
    Room.objects.create(tournament=tournament, confirm_minutes=minutes)
    _leave_tables_to_those_above(division)


def _leave_tables_to_those_above(division: Division) -> None:
    """Theirs are out of use for this one, so its numbers follow on and none is given twice."""
    higher = division.season.divisions.filter(level__lt=division.level)
    sizes = higher.annotate(size=Count("teams")).values_list("size", flat=True)
    Table.objects.bulk_create(
        Table(tournament=division.tournament, number=number, in_use=False)
        for number in range(1, sum(size // 2 for size in sizes) + 1)
    )
