"""Fixtures: finding a time, postponing, line-ups and no-shows. Results are the match's routes."""

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from api.leagues import fixture_shapes as shapes
from api.leagues.fixture_shapes import FixtureInFullSerializer as InFull
from api.leagues.lookups import TAG, find_league, find_season, fixture_to_captain
from api.leagues.shapes import moment_of
from api.routes import Route, operation
from tournaments.leagues import fixtures, no_shows, proposals
from tournaments.leagues.business import business_of
from tournaments.leagues.fixtures import Fixture, find_fixture
from tournaments.leagues.line_ups import name_line_up
from tournaments.leagues.moving import postpone


def fixture_answer(request: Request, fixture: Fixture, status: int = 200) -> Response:
    fixture = find_fixture(fixture.league, fixture.id)
    business = business_of(fixture, request.user)
    answer = shapes.FixtureSerializer(fixture).data | {
        "proposals": shapes.ProposedTimeSerializer(business.proposals, many=True).data,
        "claims": shapes.NoShowClaimSerializer(business.claims, many=True).data,
        "seat_requests": shapes.SeatRequestSerializer(business.seat_requests, many=True).data,
    }
    return Response(answer, status)


class Fixtures(Route):
    @operation(
        TAG,
        "A season's fixtures, in the order of their times",
        query=shapes.FixtureFilters,
        answer=shapes.FixtureSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        league, asked = find_league(request, slug), self.query(shapes.FixtureFilters)
        season = find_season(league, asked.get("season"))
        found = fixtures.in_season(season)
        if "round" in asked:
            found = fixtures.on_night(get_object_or_404(season.nights, number=asked["round"]))
        if "team" in asked:
            found = found.filter(sides__members__entry__team_season__team=asked["team"])
        return self.page(found, shapes.FixtureSerializer, fixtures.fixtures)


class OneFixture(Route):
    @operation(TAG, "A fixture", answer=InFull)
    def get(self, request: Request, slug: str, fixture: int) -> Response:
        return fixture_answer(request, find_fixture(find_league(request, slug), fixture))


class Proposals(Route):
    @operation(TAG, "Propose times, or counter", body=shapes.TimesSerializer, answer=InFull)
    def post(self, request: Request, slug: str, fixture: int) -> Response:
        """They replace whatever either side had on offer."""
        found = fixture_to_captain(request, slug, fixture)
        proposals.propose_times(fixture=found, by=self.by, **self.body(shapes.TimesSerializer))
        return fixture_answer(request, found)


class Acceptance(Route):
    @operation(TAG, "Accept a proposed time", body=shapes.AcceptedTimeSerializer, answer=InFull)
    def post(self, request: Request, slug: str, fixture: int) -> Response:
        found = fixture_to_captain(request, slug, fixture)
        proposals.accept_time(fixture=found, by=self.by, **self.body(shapes.AcceptedTimeSerializer))
        return fixture_answer(request, found)


class Declining(Route):
    @operation(
        TAG, "Decline or take back the proposed times", body=shapes.ForTeamSerializer, answer=InFull
    )
    def post(self, request: Request, slug: str, fixture: int) -> Response:
        found = fixture_to_captain(request, slug, fixture)
        given = self.body(shapes.ForTeamSerializer)
        proposals.withdraw_proposals(fixture=found, by=self.by, **given)
        return fixture_answer(request, found)


class Postponement(Route):
    @operation(TAG, "Postpone a fixture", body=shapes.PostponementSerializer, answer=InFull)
    def post(self, request: Request, slug: str, fixture: int) -> Response:
        found = find_fixture(find_league(request, slug, to_organize=True), fixture)
        given = self.body(shapes.PostponementSerializer)
        starts_at = moment_of(given, found.season.time_zone)
        postpone(fixture=found, starts_at=starts_at, reason=given.get("reason", ""), by=self.by)
        return fixture_answer(request, found)


class LineUp(Route):
    @operation(TAG, "Name a team's line-up", body=shapes.LineUpSerializer, answer=InFull)
    def put(self, request: Request, slug: str, fixture: int) -> Response:
        found = fixture_to_captain(request, slug, fixture)
        name_line_up(fixture=found, by=self.by, **self.body(shapes.LineUpSerializer))
        return fixture_answer(request, found)


class NoShow(Route):
    @operation(TAG, "Claim a no-show", body=shapes.NewClaimSerializer, answer=InFull, status=201)
    def post(self, request: Request, slug: str, fixture: int) -> Response:
        found = fixture_to_captain(request, slug, fixture)
        no_shows.claim_no_show(fixture=found, by=self.by, **self.body(shapes.NewClaimSerializer))
        return fixture_answer(request, found, 201)


class Ruling(Route):
    @operation(TAG, "Rule on a no-show claim", body=shapes.ClaimRulingSerializer, answer=InFull)
    def post(self, request: Request, slug: str, fixture: int) -> Response:
        """If it is upheld, the other side forfeits."""
        found = find_fixture(find_league(request, slug, to_organize=True), fixture)
        no_shows.rule_on_claim(fixture=found, by=self.by, **self.body(shapes.ClaimRulingSerializer))
        return fixture_answer(request, found)


class PendingClaims(Route):
    @operation(TAG, "Fixtures with a claim to rule on", answer=shapes.FixtureSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        league = find_league(request, slug, to_organize=True)
        found = fixtures.matches_of(league).filter(pk__in=no_shows.pending_claims().values("match"))
        return self.page(found, shapes.FixtureSerializer, fixtures.fixtures)


FIXTURE = "leagues/<slug:slug>/fixtures/<int:fixture>/"
urlpatterns = [
    path("leagues/<slug:slug>/fixtures/", Fixtures.as_view(), name="league-fixtures"),
    path("leagues/<slug:slug>/no-shows/", PendingClaims.as_view(), name="league-claims"),
    path(FIXTURE, OneFixture.as_view(), name="league-fixture"),
    path(f"{FIXTURE}propose/", Proposals.as_view(), name="league-propose"),
    path(f"{FIXTURE}accept/", Acceptance.as_view(), name="league-accept"),
    path(f"{FIXTURE}decline/", Declining.as_view(), name="league-decline"),
    path(f"{FIXTURE}postpone/", Postponement.as_view(), name="league-postpone"),
    path(f"{FIXTURE}line-up/", LineUp.as_view(), name="league-line-up"),
    path(f"{FIXTURE}no-show/", NoShow.as_view(), name="league-no-show"),
    path(f"{FIXTURE}ruling/", Ruling.as_view(), name="league-ruling"),
]
