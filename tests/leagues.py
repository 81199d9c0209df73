"""A builder for tests of leagues. Everything goes through the services."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from tests.events import make_organizer, scores, work
from tournaments.events.people import Who
from tournaments.leagues import fixtures
from tournaments.leagues.leagues import create_league
from tournaments.leagues.seasons import DivisionPlan, create_season
from tournaments.leagues.tables import tables_of
from tournaments.leagues.teams import TeamPlan
from tournaments.leagues.timetable import Terms
from tournaments.matches.results import enter_result
from tournaments.notices.models import Notice
from tournaments.players.models import Player

NEW_YORK = "America/New_York"
SPRING = {"name": "Spring", "first_night": date(2027, 3, 2), "time": time(19)}


def new_york(wall):
    return datetime.fromisoformat(wall).replace(tzinfo=ZoneInfo(NEW_YORK))


def squad(name):
    """Its captain is "A 1", its other regular "A 2" and its reserve "A 3"."""
    return TeamPlan(name, [Who(name=f"{name} {number}") for number in (1, 2, 3)])


def person(name):
    return Player.objects.get(name=name)


def told(name):
    return list(Notice.objects.filter(player__name=name).values_list("subject", flat=True))


class Weekly:
    """A league in New York, at real tables. Each division is a string, with a letter to a team."""

    def __init__(self, *divisions, settings=(), **terms):
        self.organizer = make_organizer()
        settings = {"name": "Tuesday League", "venue": "in_person", **dict(settings)}
        self.league = create_league(
            club=self.organizer.club, time_zone=NEW_YORK, by=self.organizer, **settings
        )
        plans = [
            DivisionPlan(f"Division {level}", [squad(name) for name in names])
            for level, names in enumerate(divisions, start=1)
        ]
        self.season = create_season(
            league=self.league, terms=Terms(**SPRING | terms), divisions=plans, by=self.organizer
        )

    def team(self, name):
        return self.league.teams.get(name=name)

    def round(self, number):
        return fixtures.fixtures(fixtures.on_night(self.season.nights.get(number=number)))

    def fixture(self, name, number):
        return next(each for each in self.round(number) if name in names_in(each))

    def play(self, *chosen, winner=min):
        """Of each that is still to be played, the `winner` of the two names wins."""
        for fixture in chosen:
            if fixture.is_ahead:
                names = names_in(fixture)
                game = [500 if name == winner(names) else 300 for name in names]
                enter_result(match=fixture.match, claim=scores(game), by=self.organizer)
        work()

    def tables(self):
        self.season.refresh_from_db()
        return ["".join(line.team.name for line in each.lines) for each in tables_of(self.season)]


def names_in(fixture):
    return [side.name for side in fixture.card.sides]
