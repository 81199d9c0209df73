"""Closing a season, and opening the next with the divisions that the organizer approves."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict
from tournaments.events.models import Tournament
from tournaments.leagues.leagues import lock_to_organize, log
from tournaments.leagues.models import Season
from tournaments.leagues.seasons import DivisionPlan, create_season
from tournaments.leagues.tables import proposed_divisions, tables_of
from tournaments.leagues.teams import TeamPlan
from tournaments.leagues.telling import tell_of_moves
from tournaments.leagues.timetable import Terms
from tournaments.matches.models import Match
from tournaments.players.models import Player
from tournaments.standings.counting import recount, stale_tournaments

_OVER = (Tournament.Status.FINISHED, Tournament.Status.CANCELLED)


def why_not_closable(season: Season) -> str:
    """The cause, as a sentence for the organizer, or nothing."""
    playing = list(season.divisions.exclude(tournament__status__in=_OVER))
    if not playing:
        return ""
    unplayed = Match.objects.filter(
        tournament__division__in=playing, status__in=(Match.Status.WAITING, *Match.OPEN)
    )
    sentence = _("Play is not over in %(divisions)s. Fixtures with no result: %(count)d.")
    return sentence % {"divisions": ", ".join(map(str, playing)), "count": unplayed.count()}


def proposal(season: Season) -> list[DivisionPlan]:
    tables = tables_of(season)
    return [
        DivisionPlan(table.division.name, [TeamPlan(team.name, id=team.pk) for team in teams])
        for table, teams in zip(tables, proposed_divisions(season, tables), strict=False)
    ]


@transaction.atomic
def close_season(
    *,
    season: Season,
    by: Player,
    following: Terms | None = None,
    divisions: Sequence[DivisionPlan] | None = None,
) -> Season | None:
    """Gives the `following` season, whose divisions are the proposal's unless they are given.

    A season that was closed with none to follow can be given one later.
    """
    league = lock_to_organize(season.league_id, by)
    season = league.seasons.get(pk=season.pk)
    if cause := why_not_closable(season):
        raise Conflict(cause, code="not_over")
    if following and (later := league.seasons.filter(number__gt=season.number).first()):
        raise Conflict(_("The next season, %s, has been made already.") % later.name)
    for tournament in stale_tournaments().filter(division__season=season).order_by("pk"):
        recount(tournament.pk)
    if not season.closed_at:
        season.closed_at = timezone.now()
        season.save(update_fields=["closed_at"])
        log(league, by, _("Closed the season %s.") % season.name)
    if following is None:
        return None
    divisions = proposal(season) if divisions is None else divisions
    opened = create_season(league=league, terms=following, divisions=divisions, by=by)
    tell_of_moves(season, opened)
    return opened
