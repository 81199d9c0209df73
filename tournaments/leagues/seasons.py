"""Making a season with all its fixtures, and deleting one that was a mistake."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import ProtectedError
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid
from tournaments.events.changes import lock_tournament
from tournaments.events.entries import save_lineups
from tournaments.events.models import Entry, Tournament
from tournaments.events.plans import StageSpec
from tournaments.events.tournaments import create_tournament
from tournaments.formats.round_robin import MAX_GROUP
from tournaments.leagues import timetable
from tournaments.leagues.furnishing import furnish
from tournaments.leagues.leagues import lock_to_organize, log
from tournaments.leagues.models import League, Night, Season, Team, TeamSeason
from tournaments.leagues.teams import TeamPlan, save_teams
from tournaments.leagues.telling import tell_of_deleting
from tournaments.leagues.timetable import Terms
from tournaments.matches.models import Match
from tournaments.matches.online import close_tables
from tournaments.matches.progress import draw_first_stage
from tournaments.players.models import NAME_LENGTH, Player
from tournaments.players.name_keys import name_key
from tournaments.players.names import clean_name

MAX_DIVISIONS = 20
MAX_FIXTURES = 5000


@dataclass(frozen=True)
class DivisionPlan:
    name: str
    teams: Sequence[TeamPlan]


def season_called(seasons: Sequence[Season], called: str = "") -> Season | None:
    """By number or by name. With neither, the first that is not closed, or else the last."""
    if called:
        known = {name_key(each.name): each for each in seasons}
        return (known | {str(each.number): each for each in seasons}).get(name_key(called))
    return next((each for each in seasons if not each.closed_at), seasons[-1] if seasons else None)


@transaction.atomic
def create_season(
    *, league: League, terms: Terms, divisions: Sequence[DivisionPlan], by: Player
) -> Season:
    """`divisions` go from the highest down. Earlier seasons that have been played out close."""
    league = lock_to_organize(league.pk, by)
    timetable.check_terms(terms)
    names = _checked_names(divisions, terms)
    name, earlier = clean_name(terms.name), list(league.seasons.all())
    if any(name_key(each.name) == name_key(name) for each in earlier):
        sentence = _("The league already has a season called “%s”.") % name
        raise Invalid(sentence, fields={"name": sentence})
    largest = max(len(division.teams) for division in divisions)
    regular = timetable.regular_nights(largest, terms.cycles)
    needed = regular + timetable.playoff_nights(min(terms.playoff_teams, largest))
    times = timetable.nights_of(terms, league.time_zone, needed)
    teams = iter(save_teams(league, [team for division in divisions for team in division.teams]))

    unfinished = (Tournament.Status.OPEN, Tournament.Status.RUNNING)
    over = league.seasons.exclude(divisions__tournament__status__in=unfinished)
    over.filter(closed_at=None).update(closed_at=timezone.now())
    columns = asdict(terms) | {"name": name, "blackout": sorted(set(map(str, terms.blackout)))}
    del columns["repeated_hour"]
    season = league.seasons.create(
        number=earlier[-1].number + 1 if earlier else 1,
        time_zone=league.time_zone,
        regular_nights=regular,
        **columns,
    )
    Night.objects.bulk_create(
        Night(season=season, number=number, starts_at=at) for number, at in enumerate(times, 1)
    )
    for level, (title, division) in enumerate(zip(names, divisions, strict=True), start=1):
        field = [(plan.seed or MAX_GROUP + 1, next(teams)) for plan in division.teams]
        seeded = [team for _seed, team in sorted(field, key=lambda pair: pair[0])]
        _open_division(season, level, title, seeded, times, by)
    log(league, by, _("Made the season %s.") % name)
    return season


@transaction.atomic
def delete_season(*, season: Season, by: Player) -> None:
    """Its teams stay in the league, and the season before it is open again."""
    league = lock_to_organize(season.league_id, by)
    if league.seasons.last() != season:
        raise Conflict(_("Only the league's latest season can be deleted."))
    ids = sorted(season.divisions.values_list("tournament", flat=True))
    tournaments = [lock_tournament(pk) for pk in ids]
    called = Match.objects.filter(tournament__in=ids, called=True)
    close_tables(list(called.values_list("pk", flat=True)))
    tell_of_deleting(season)
    league.seasons.filter(number=season.number - 1).update(closed_at=None)
    league.seasons.filter(pk=season.pk).delete()
    try:
        for tournament in tournaments:
            tournament.delete()
    except ProtectedError as error:
        sentence = _("%s has a result, so it cannot be deleted.") % season.name
        raise Conflict(sentence, code="has_result") from error
    log(league, by, _("Deleted the season %s.") % season.name)


def _checked_names(divisions: Sequence[DivisionPlan], terms: Terms) -> list[str]:
    if not 1 <= len(divisions) <= MAX_DIVISIONS:
        raise _invalid(_("A season has from 1 to %d divisions.") % MAX_DIVISIONS)
    names = [clean_name(division.name) for division in divisions]
    if len(set(map(name_key, names))) < len(names):
        raise _invalid(_("Give each division a name of its own."))
    sizes = [len(division.teams) for division in divisions]
    for name, size in zip(names, sizes, strict=True):
        if not 2 <= size <= MAX_GROUP:
            sentence = _("A division has from 2 to %(most)d teams, and %(name)s has %(size)d.")
            raise _invalid(sentence % {"most": MAX_GROUP, "name": name, "size": size})
    if sum(terms.cycles * size * (size - 1) // 2 for size in sizes) > MAX_FIXTURES:
        raise _invalid(_("A season has at most %s fixtures.") % f"{MAX_FIXTURES:,}")
    return names


def _open_division(
    season: Season, level: int, name: str, teams: list[Team], times: list[datetime], by: Player
) -> None:
    league, advance = season.league, min(season.playoff_teams, len(teams)) or None
    stages = [StageSpec("round_robin", {"cycles": season.cycles}, season.best_of, advance=advance)]
    if advance:
        stages.append(StageSpec("single_elimination", best_of=season.best_of))
    title = f"{Truncator(f'{league.name} {season.name}').chars(NAME_LENGTH - 30)}: {name}"
    tournament = create_tournament(
        club=league.club,
        stages=stages,
        by=by,
        name=Truncator(title).chars(NAME_LENGTH),
        visibility=league.visibility,
        venue=league.venue,
        time_zone=league.time_zone,
        rules=league.rules,
    )
    written = [at.isoformat() for at in times]
    tournament.stages.filter(number=1).update(round_times=written[: season.regular_nights])
    tournament.stages.filter(number=2).update(round_times=written[season.regular_nights :])
    size = league.team_size
    lineups = [
        (Entry(tournament=tournament, name=team.name, seed=seed), _regulars(team, size))
        for seed, team in enumerate(teams, start=1)
    ]
    save_lineups(tournament, lineups)
    division = season.divisions.create(level=level, name=name, tournament=tournament)
    TeamSeason.objects.bulk_create(
        TeamSeason(team=team, division=division, entry=entry)
        for team, (entry, _players) in zip(teams, lineups, strict=True)
    )
    furnish(division)
    draw_first_stage(tournament, by)


def _regulars(team: Team, size: int) -> list[Player]:
    """A reserve steps up for a regular who has gone."""
    return list(dict.fromkeys([*team.regulars, *team.players]))[:size]


def _invalid(sentence: str) -> Invalid:
    return Invalid(sentence, fields={"divisions": sentence})
