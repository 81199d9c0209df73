"""The demo club's league, a week into its second season."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import time, timedelta

from django.utils import timezone

from tournaments.events.people import Who
from tournaments.leagues.closing import close_season
from tournaments.leagues.fixtures import fixtures, in_season, on_night
from tournaments.leagues.leagues import create_league
from tournaments.leagues.models import Season
from tournaments.leagues.pool import ask_for_substitute, join_pool
from tournaments.leagues.proposals import propose_times
from tournaments.leagues.seasons import DivisionPlan, create_season
from tournaments.leagues.teams import TeamPlan
from tournaments.leagues.timetable import WEEK, Terms
from tournaments.matches.advancing import advance
from tournaments.matches.models import Match
from tournaments.players.models import Club, Player

DAY = timedelta(days=1)


def hold_league(
    club: Club,
    by: Player,
    teams: Sequence[TeamPlan],
    *,
    pool: Sequence[Who],
    play: Callable[[Match], None],
) -> None:
    """`teams` are eight, of which the sixth is the visitor's. `play` gives a match a result."""
    league = create_league(club=club, name="Demo League", venue="in_person", by=by)
    last_night = timezone.now().date() - 2 * DAY
    terms = Terms("Season 1", last_night - 5 * WEEK, time(19, 30), window_days=7)
    divisions = [DivisionPlan("Premier", teams[:4]), DivisionPlan("Challengers", teams[4:])]
    first = create_season(league=league, terms=terms, divisions=divisions, by=by)
    for match in in_season(first):
        play(match)
    for division in first.divisions.all():
        advance(division.tournament_id)
    following = replace(terms, name="Season 2", first_night=last_night, cycles=2)
    second = close_season(season=first, following=following, by=by)
    assert second
    for match in on_night(second.nights.get(number=1)):
        play(match)
    for who in pool:
        join_pool(league=league, who=who, by=by)
    _leave_things_to_answer(second, teams[5].name, by)


def _leave_things_to_answer(season: Season, visitors: str, by: Player) -> None:
    team = season.league.teams.get(name=visitors)
    coming = fixtures(on_night(season.nights.get(number=2)))
    own = next(fixture for fixture in coming if team in fixture.teams)
    times = [own.default_time - DAY, own.default_time - 2 * DAY]
    opponent = next(each.pk for each in own.teams if each and each != team)
    propose_times(fixture=own, times=times, team_id=opponent, by=by)
    other = next(fixture for fixture in coming if fixture is not own)
    side, short = other.sides[0]
    assert short
    ask_for_substitute(fixture=other, player_id=side.players[1].pk, team_id=short.pk, by=by)
