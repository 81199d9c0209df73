"""A league's matches as fixtures: with their teams, night and window, in a few queries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet, prefetch_related_objects
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Forbidden, Invalid, NotFound
from tournaments.events.changes import lock_tournament
from tournaments.events.models import Tournament
from tournaments.leagues.leagues import lock_league
from tournaments.leagues.models import (
    Arrangement,
    Division,
    League,
    Night,
    Season,
    Team,
    TeamSeason,
)
from tournaments.leagues.teams import require_captain, with_squad
from tournaments.matches.cards import MatchCard, SideCard, match_cards
from tournaments.matches.dated import OVERDUE
from tournaments.matches.models import Match, Table
from tournaments.matches.settling import settle
from tournaments.players.clubs import organizes
from tournaments.players.models import Player, Visitor

NOT_BEGUN = (Match.Status.WAITING, Match.Status.READY)
UNREPORTED = (Match.Status.READY, Match.Status.PLAYING)
# Nobody is given two fixtures that start closer together than this.
APART = timedelta(hours=2)


@dataclass(frozen=True, slots=True)
class Fixture:
    card: MatchCard
    division: Division
    night: Night
    # For each of the card's sides. None while it is not known.
    teams: list[Team | None]
    arrangement: Arrangement | None

    def __str__(self) -> str:
        return _(" v ").join(side.name for side in self.card.sides)

    @property
    def id(self) -> int:
        return self.card.id

    @property
    def match(self) -> Match:
        return self.card.match

    @property
    def season(self) -> Season:
        return self.division.season

    @property
    def league(self) -> League:
        return self.division.season.league

    def get_absolute_url(self) -> str:
        return reverse("league-fixture", args=[self.league.slug, self.id])

    @property
    def match_path(self) -> str:
        """The page on which its result is reported and confirmed."""
        return reverse("tournament-match", args=[self.division.tournament.slug, self.id])

    @property
    def is_playoff(self) -> bool:
        return self.match.round.stage.number > 1

    @property
    def round_name(self) -> str:
        """As its division calls it, such as "Round 3" or "Final"."""
        return self.match.round.name

    @property
    def table(self) -> Table | None:
        """The real table at which it is still to be played."""
        unplayed = not self.card.result and not self.division.tournament.is_online
        return self.match.table if unplayed else None

    @property
    def sides(self) -> list[tuple[SideCard, Team | None]]:
        return list(zip(self.card.sides, self.teams, strict=True))

    @property
    def is_ahead(self) -> bool:
        """It is to be played, and has not begun."""
        return self.match.status in NOT_BEGUN

    @property
    def is_overdue(self) -> bool:
        """It is long past its time, and nobody has reported a result."""
        at = self.match.starts_at
        return self.match.status in UNREPORTED and at is not None and at < timezone.now() - OVERDUE

    @property
    def is_postponed(self) -> bool:
        return self.arrangement is not None and self.arrangement.postponed_to is not None

    @property
    def is_agreed(self) -> bool:
        agreed = self.arrangement and self.arrangement.agreed
        return agreed is not None and agreed == self.match.starts_at

    @property
    def default_time(self) -> datetime:
        return (self.arrangement and self.arrangement.postponed_to) or self.night.starts_at

    @property
    def window(self) -> tuple[datetime, datetime] | None:
        """The first and last minutes of whole days in the season's zone."""
        if not self.season.window_days:
            return None
        zone = ZoneInfo(self.season.time_zone)
        last = self.default_time.astimezone(zone).date()
        first = last - timedelta(days=self.season.window_days - 1)
        opens = datetime.combine(first, time.min, zone).astimezone(UTC)
        return opens, datetime.combine(last, time(23, 59), zone).astimezone(UTC)

    @property
    def takes_proposals(self) -> bool:
        ready = self.match.status == Match.Status.READY
        return ready and self.window is not None and timezone.now() < self.window[1]

    def is_to_be_confirmed_by(self, visitor: Visitor) -> bool:
        report = self.card.report
        if report is None or self.match.status != Match.Status.REPORTED:
            return False
        others = (side for side in self.card.sides if side.index != report.reporting_side)
        return any(visitor in side.players for side in others)

    def side_of(self, team: Team) -> SideCard:
        return self.card.sides[self.teams.index(team)]

    def other_than(self, team: Team) -> Team | None:
        return next((each for each in self.teams if each != team), None)

    def captained_by(self, visitor: Visitor) -> Team | None:
        return next((team for team in self.teams if team and team.captain == visitor), None)

    def managed_by(self, visitor: Visitor) -> list[Team]:
        """The teams whose line-up this visitor may name."""
        staff = organizes(visitor, self.league.club_id)
        return [team for team in self.teams if team and (staff or team.captain == visitor)]


def matches_of(league: League) -> QuerySet[Match]:
    """In the order of their times. A bye in the play-offs is no fixture."""
    found = Match.objects.filter(tournament__division__season__league=league).exclude(key="")
    found = found.filter(Q(walkover__isnull=True) | ~Q(walkover__outcome="bye"))
    return found.order_by("starts_at", "tournament__division__level", "position", "id")


def in_season(season: Season) -> QuerySet[Match]:
    return matches_of(season.league).filter(tournament__division__season=season)


def on_night(night: Night) -> QuerySet[Match]:
    playoff_round = night.number - night.season.regular_nights
    stage, number = (2, playoff_round) if playoff_round > 0 else (1, night.number)
    return in_season(night.season).filter(round__stage__number=stage, round__number=number)


def of_team(team: Team) -> QuerySet[Match]:
    return matches_of(team.league).filter(sides__members__entry__team_season__team=team)


def fixtures(matches: Iterable[Match]) -> list[Fixture]:
    cards = match_cards(matches)
    found = Division.objects.filter(tournament__in={card.match.tournament_id for card in cards})
    divisions = {
        each.tournament_id: each
        for each in found.select_related("tournament", "season__league__club")
    }
    nights = defaultdict(list)
    for night in Night.objects.filter(season__in={each.season_id for each in divisions.values()}):
        nights[night.season_id].append(night)
    entered = list(TeamSeason.objects.filter(division__in=found).select_related("team__league"))
    prefetch_related_objects([each.team for each in entered], with_squad())
    teams = {each.entry_id: each.team for each in entered}
    arranged = Arrangement.objects.filter(match__tournament__in=divisions)
    arrangements = {each.match_id: each for each in arranged}

    def fixture(card: MatchCard) -> Fixture:
        division, played_in = divisions[card.match.tournament_id], card.match.round
        number = division.season.night_number(played_in.stage.number, played_in.number)
        sides = [teams.get(side.entries[0]) if side.entries else None for side in card.sides]
        night = nights[division.season_id][:number][-1]
        return Fixture(card, division, night, sides, arrangements.get(card.id))

    return [fixture(card) for card in cards]


def find_fixture(league: League, match_id: int) -> Fixture:
    found = fixtures(matches_of(league).filter(pk=match_id))
    if not found:
        raise NotFound(_("The league has no such fixture."))
    return found[0]


def lock_fixture(fixture: Fixture) -> tuple[Tournament, Fixture]:
    """Its tournament, locked with its league, and the fixture as it is now."""
    league = lock_league(fixture.league.pk)
    tournament = lock_tournament(fixture.match.tournament_id)
    if tournament.status == Tournament.Status.RUNNING:
        # This catches a game that started a moment ago.
        settle(tournament)
    return tournament, find_fixture(league, fixture.id)


def lock_for_team(
    fixture: Fixture, by: Player, team_id: int | None
) -> tuple[Tournament, Fixture, Team]:
    """As `lock_fixture`, with the team that `by` acts for."""
    require_a_side(fixture, by)
    tournament, fixture = lock_fixture(fixture)
    return tournament, fixture, acting_team(fixture, by, team_id)


def require_a_side(fixture: Fixture, by: Player) -> None:
    if not (fixture.captained_by(by) or organizes(by, fixture.league.club_id)):
        raise Forbidden(_("Only the captains of this fixture and the organizers can do that."))


def acting_team(fixture: Fixture, by: Player, team_id: int | None = None) -> Team:
    """The team that `by` is captain of. An organizer may name either."""
    require_a_side(fixture, by)
    named = [team for team in fixture.teams if team and team.pk == team_id]
    team = fixture.captained_by(by) if team_id is None else next(iter(named), None)
    if team is None:
        sentence = _("Say which of the fixture's two teams this is for.")
        raise Invalid(sentence, fields={"team": sentence})
    require_captain(team, by)
    return team


def require_ready(fixture: Fixture) -> None:
    if fixture.match.status == Match.Status.WAITING:
        raise Conflict(_("A side of this fixture is not known yet."), code="not_ready")
    if not fixture.is_ahead:
        raise Conflict(_("This fixture has begun or is over."), code="already_started")


def around(league: League, at: datetime) -> QuerySet[Match]:
    """The unfinished fixtures that would overlap one at this time."""
    return matches_of(league).filter(
        starts_at__gt=at - APART, starts_at__lt=at + APART, status__in=Match.OPEN
    )


def captains(*teams: Team | None) -> list[Player]:
    return [team.captain for team in teams if team and team.captain]
