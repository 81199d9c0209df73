"""The routes of leagues. The player is the captain of a team, and is in the pool."""

from datetime import time, timedelta

from django.utils import timezone

from tests.access.visitors import ANY_DIRECTOR, ANYONE, DIRECTORS, PLAYER, SIGNED_IN
from tournaments.events.people import Who
from tournaments.leagues.fixtures import fixtures, matches_of
from tournaments.leagues.leagues import create_league
from tournaments.leagues.seasons import DivisionPlan, create_season
from tournaments.leagues.teams import TeamPlan
from tournaments.leagues.timetable import Terms

CAPTAINS = DIRECTORS | PLAYER

ADMIN = {
    ANY_DIRECTOR: "leagues",
    DIRECTORS: """league_add league league_settings league_teams league_season_add league_close
        league_fixture league_links""",
}
API = {
    ANYONE: """leagues league league-standings league-seasons league-season league-teams league-team
        league-team-history league-fixtures league-fixture league-pool league-open-seats""",
    SIGNED_IN: "league-errands league-join-pool",
    DIRECTORS: """leagues.post league.patch league.delete league-seasons.post league-season.delete
        league-close league-round league-teams.post league-quit league-claims league-postpone
        league-ruling league-pool.post league-calendar-key""",
    CAPTAINS: """league-team.patch league-squad league-one-of-squad league-propose league-accept
        league-decline league-line-up league-no-show league-seats league-seat league-one-of-pool""",
    PLAYER: "league-take-seat",
    frozenset({"rival"}): "league-join-squad",
}
PAGES = {
    ANYONE: "leagues league league-team league-fixture league-calendar league-team-calendar",
    SIGNED_IN: "league-join-pool league-leave-pool",
    CAPTAINS: """league-team-rename league-team-add league-team-remove league-team-regulars
        league-team-captain league-propose league-accept league-decline league-line-up league-ask
        league-cancel-seat league-no-show""",
    PLAYER: "league-take-seat",
    frozenset({"rival"}): "league-team-join",
}


def furnish(world):
    # With the club's slug in it, its addresses are not mistaken for a tournament's.
    slug = f"{world.club.slug}-league"
    league = world.league = create_league(
        club=world.club, name="Weekly", slug=slug, venue="in_person", by=world.owner
    )
    ours = TeamPlan("Ours", [Who(username=world.player.username), Who(name="Partner")])
    division = DivisionPlan("Top", [ours, TeamPlan("Theirs", [Who(name="X"), Who(name="Y")])])
    terms = Terms("First", timezone.now().date() + timedelta(days=9), time(19), window_days=7)
    create_season(league=league, terms=terms, divisions=[division], by=world.owner)
    world.fixture, world.team = fixtures(matches_of(league))[0], league.teams.get(name="Ours")
    world.team.squad.create(player=world.people["rival"], role="invited")
    league.pool.create(player=world.player)
    world.seat = world.fixture.match.seat_requests.create(team=world.team, replaced=world.player)


def value(world, route, key):
    if route.name == "admin:league_add":
        return world.club.slug
    own = world.team.pk if "teams/" in route.pattern else world.fixture.id
    return {
        **dict.fromkeys(["season", "number", "round"], 1),
        **dict.fromkeys(["pk", "team", "fixture"], own),
        "slug": world.league.slug,
        "player": world.player.pk,
        "seat_request": world.seat.pk,
    }[key]


def body(world, route):
    if route.name == "api:leagues":
        return {"club": world.club.slug, "slug": "another", "name": "Another"}
    if route.name.startswith(("api:", "admin:")):
        return {}
    ids = {"team": world.team.pk, "player": world.player.pk, "seat": world.seat.pk, "proposal": 1}
    return ids | {"first": "2100-01-01T19:00", "zone": "UTC", "who": "nobody", "name": "New"}
