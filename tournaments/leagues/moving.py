"""Postponing a fixture, moving a whole night, and keeping the play-offs after both."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid
from tournaments.events.changes import lock_tournament, record
from tournaments.events.models import Tournament
from tournaments.leagues import fixtures
from tournaments.leagues.fixtures import APART, NOT_BEGUN, Fixture
from tournaments.leagues.leagues import lock_to_organize, log
from tournaments.leagues.models import Arrangement, Night, Proposal, Season
from tournaments.leagues.timetable import weekly
from tournaments.matches.arranging import set_time
from tournaments.matches.models import Match
from tournaments.matches.settling import settle
from tournaments.players.clubs import require_organizer
from tournaments.players.models import REASON_LENGTH, Player
from tournaments.players.remarks import clean_remark

FURTHEST = timedelta(days=730)


@transaction.atomic
def postpone(*, fixture: Fixture, starts_at: datetime, by: Player, reason: str = "") -> None:
    """Give a fixture a default time of its own, later or earlier. Its window goes with it."""
    require_organizer(by, fixture.league.club_id)
    tournament, fixture = fixtures.lock_fixture(fixture)
    if not fixture.is_ahead:
        raise Conflict(_("This fixture has begun or is over."), code="already_started")
    reason = clean_remark(reason, most=REASON_LENGTH, field="reason", required=False)
    require_possible(fixture, starts_at)
    Arrangement.objects.update_or_create(
        match=fixture.match, defaults={"postponed_to": starts_at, "reason": reason, "agreed": None}
    )
    move_fixture(tournament, fixture, starts_at)
    facts = {"fixture": fixture, "time": in_words(starts_at, fixture.season), "reason": reason}
    record(tournament, by, (_("Moved %(fixture)s to %(time)s. %(reason)s") % facts).strip())


@transaction.atomic
def move_night(*, night: Night, starts_at: datetime, by: Player) -> Night:
    """In every division. A fixture that has begun, or has a time of its own, stays."""
    league = lock_to_organize(night.season.league_id, by)
    night = Night.objects.select_related("season__league").get(pk=night.pk)
    season = night.season
    _require_ahead(starts_at, "starts_at")
    others = season.nights.exclude(pk=night.pk)
    if clash := next((each for each in others if abs(each.starts_at - starts_at) < APART), None):
        raise _invalid(_("%s is played at about that time.") % clash, "starts_at")
    running = Tournament.objects.filter(division__season=season, status=Tournament.Status.RUNNING)
    tournaments = [lock_tournament(pk) for pk in sorted(running.values_list("pk", flat=True))]
    for tournament in tournaments:
        settle(tournament)
    planned = fixtures.on_night(night)
    movable = planned.filter(status__in=NOT_BEGUN)
    if not tournaments or (planned.exists() and not movable.exists()):
        raise Conflict(_("%s has been played.") % night, code="already_started")
    own_time = Q(arrangement__postponed_to__isnull=False) | Q(arrangement__agreed__isnull=False)
    moving = fixtures.fixtures(movable.exclude(own_time))
    if night.number > season.regular_nights:
        latest = others.filter(number__lt=night.number).aggregate(at=Max("starts_at"))["at"]
        if starts_at < latest:
            raise _invalid(_("A play-off night must come after those before it."), "starts_at")
    for fixture in moving:
        _require_teams_free(fixture, starts_at, "starts_at")
    night.starts_at = starts_at
    night.save(update_fields=["starts_at"])
    Proposal.objects.filter(match__in=[fixture.id for fixture in moving]).delete()
    facts = {"night": night, "season": season.name, "time": in_words(starts_at, season)}
    sentence = _("Moved %(night)s of %(season)s to %(time)s.") % facts
    regular = [each.starts_at.isoformat() for each in season.nights.all()[: season.regular_nights]]
    for tournament in tournaments:
        tournament.stages.filter(number=1).update(round_times=regular)
        here = [each.match for each in moving if each.match.tournament_id == tournament.pk]
        set_time(tournament, here, starts_at)
        _keep_playoffs_last(tournament, season)
        record(tournament, by, sentence)
    log(league, by, sentence)
    return night


def move_fixture(tournament: Tournament, fixture: Fixture, starts_at: datetime) -> None:
    """In a locked tournament. Times that were on offer lapse."""
    fixture.match.proposals.all().delete()
    set_time(tournament, [fixture.match], starts_at)
    _keep_playoffs_last(tournament, fixture.season)


def require_possible(fixture: Fixture, starts_at: datetime, field: str = "starts_at") -> None:
    _require_ahead(starts_at, field)
    _require_teams_free(fixture, starts_at, field)


def in_words(moment: datetime, season: Season) -> str:
    return date_format(moment.astimezone(ZoneInfo(season.time_zone)), "D j M Y, H:i T")


def _require_ahead(starts_at: datetime, field: str) -> None:
    if starts_at <= timezone.now():
        raise _invalid(_("That time has passed. Choose a later one."), field)
    if starts_at > timezone.now() + FURTHEST:
        raise _invalid(_("Choose a time within the next two years."), field)


def _require_teams_free(fixture: Fixture, starts_at: datetime, field: str) -> None:
    near = fixtures.around(fixture.league, starts_at).exclude(pk=fixture.id)
    for team in filter(None, fixture.teams):
        if near.filter(sides__members__entry__team_season__team=team).exists():
            facts = {"team": team.name, "time": in_words(starts_at, fixture.season)}
            raise _invalid(_("%(team)s has another fixture at about %(time)s.") % facts, field)


def _keep_playoffs_last(tournament: Tournament, season: Season) -> None:
    """A play-off round whose night comes too soon takes the first league night that does not."""
    stage = tournament.stages.filter(number=2).first()
    if stage is None:
        return
    matches = tournament.matches.exclude(key="").filter(walkover__isnull=True)
    latest = matches.filter(round__stage__number=1).aggregate(at=Max("starts_at"))["at"]
    times = []
    for number, night in enumerate(season.nights.all()[season.regular_nights :], start=1):
        at = night.starts_at
        if latest and at < latest + APART:
            at = _first_night_after(latest + APART, season)
        times.append(at.isoformat())
        drawn = matches.filter(round__stage=stage, round__number=number)
        following = drawn.filter(status__in=NOT_BEGUN, arrangement=None)
        # One with a time of its own keeps it, unless the match that feeds it is now later.
        overtaken = drawn.filter(status=Match.Status.WAITING, starts_at__lt=latest or at)
        if late := {*following.exclude(starts_at=at), *overtaken}:
            set_time(tournament, list(late), at)
        latest = drawn.aggregate(at=Max("starts_at"))["at"] or at
    stage.round_times = times
    stage.save(update_fields=["round_times"])


def _first_night_after(moment: datetime, season: Season) -> datetime:
    zone, days = ZoneInfo(season.time_zone), weekly(season.first_night, season.blackout_dates)
    nights = (datetime.combine(day, season.time, zone).astimezone(UTC) for day in days)
    return next(night for night in nights if night >= moment)


def _invalid(sentence: str, field: str) -> Invalid:
    return Invalid(sentence, fields={field: sentence})
