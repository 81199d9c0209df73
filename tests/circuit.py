"""Builders for tests of schedules, ladders and series."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from django.test import Client
from django.utils import timezone

from tests.api.clients import Caller
from tests.events import make_organizer, scores, work
from tests.registering import person
from tournaments.events.entries import Team
from tournaments.events.people import Who
from tournaments.events.plans import StageSpec
from tournaments.events.tournaments import create_tournament
from tournaments.matches.cards import match_cards
from tournaments.matches.field import enter_teams
from tournaments.matches.results import enter_result

NEW_YORK = ZoneInfo("America/New_York")
EVERY_DAY = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


def in_new_york(month, day, hour=12, minute=0):
    return datetime(2027, month, day, hour, minute, tzinfo=NEW_YORK).astimezone(UTC)


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


class Circuit(Caller):
    """A club in New York, as its organizer calls the API. `clock` is a match day's Clock."""

    def __init__(self, clock):
        self.clock, self.organizer = clock, make_organizer()
        self.club = self.organizer.club
        self.club.time_zone = NEW_YORK.key
        self.club.save()
        super().__init__(self.organizer)

    def create(self, kind, slug, /, **settings):
        named = {"club": self.club.slug, "slug": slug, "name": slug.title()}
        return self.ok("post", f"{kind}/", named | settings)

    def saved_event(self, stage="single_elimination", **settings):
        usual = {"name": "Saved", "venue": "in_person"}
        return create_tournament(
            club=self.club, stages=[StageSpec(stage)], by=self.organizer, **usual | settings
        )

    def until(self, *when):
        self.clock.passes((in_new_york(*when) - timezone.now()).total_seconds())

    def enter(self, tournament, *names):
        """Team A is a1 and a2."""
        teams = [
            Team([Who(username=person(f"{name}{n}").username) for n in (1, 2)], name)
            for name in names
        ]
        enter_teams(tournament=tournament, teams=teams, by=self.organizer)

    def beat(self, tournament, winner, loser, *, reported=False, **options):
        """As the organizer, or else as a player of each side in turn."""
        cards = match_cards(tournament.matches.exclude(key=""))
        card = next(c for c in cards if {side.name for side in c.sides} == {winner, loser})
        claim = scores([500 if side.name == winner else 300 for side in card.sides])
        for by in [side.players[0] for side in card.sides] if reported else [self.organizer]:
            enter_result(match=card.match, claim=claim, by=by, **options)
        work()

    def rungs(self, slug="ladder"):
        standings = self.get(f"ladders/{slug}/standings/")
        assert standings["current"]
        return [row["name"] for row in standings["rows"]]

    def points(self, slug="series", **query):
        rows = self.get(f"series/{slug}/standings/", **query)["rows"]
        return {row["player"]["name"]: row["points"] for row in rows}
