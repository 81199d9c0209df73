"""A club with events and a league, for `serve --demo`, made through the usual services."""

import random
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify

from spades_site.demo_league import hold_league
from tournaments.events.entries import Team, bot_team
from tournaments.events.models import Tournament
from tournaments.events.people import Who
from tournaments.events.plans import StageSpec
from tournaments.events.tournaments import create_tournament
from tournaments.leagues.teams import TeamPlan
from tournaments.matches.claims import Claim, GameClaim
from tournaments.matches.field import enter_teams
from tournaments.matches.models import Match
from tournaments.matches.online.settings import set_online_settings
from tournaments.matches.progress import draw_next_round, start_tournament
from tournaments.matches.results import enter_result
from tournaments.players.accounts import create_guest
from tournaments.players.clubs import add_organizer
from tournaments.players.links import link_for
from tournaments.players.models import Club, Player, Role

CLUB = "demo-club"
ORGANIZER, PLAYER = "Demo Organizer", "Demo Player"
TEAM_NAMES = (
    *("Trump Tight", "Bag Ladies", "Blind Faith", "Cutting Crew", "Double Deuces", "The Widows"),
    *("Nil Points", "Going Boston", "Last Book", "Long Suit", "Low Clubs", "Over the Board"),
    *("Queens Up", "Safe Leads", "Ten for Two", "Void Warranty"),
    *("Ace in Hand", "Bare Kings", "Deuce Wild", "Follow Suit", "Jokers High", "Short Clubs"),
    *("Stone Cold", "Top Tricks"),
)
PLAYOFF = StageSpec("single_elimination", {"third_place": True})


@transaction.atomic
def demo_links() -> dict[str, str]:
    """Sign-in tokens for the demo's organizer and player, by name. The club is made only once."""
    club, created = Club.objects.get_or_create(slug=CLUB, defaults={"name": "Demo Club"})
    if created:
        _fill(club)
    people = Player.objects.filter(memberships__club=club, name__in=[ORGANIZER, PLAYER])
    unclaimed = (person for person in people.order_by("id") if not person.has_usable_password())
    return {person.name: link_for(person).token for person in unclaimed}


def _fill(club: Club) -> None:
    organizer = create_guest(name=ORGANIZER)
    add_organizer(club=club, player=organizer, role=Role.OWNER)
    chance = random.Random(7)

    def event(name: str, stages: list[StageSpec], teams: range, **terms: Any) -> Tournament:
        made = create_tournament(club=club, name=name, stages=stages, by=organizer, **terms)
        entered = [
            Team(bot_team(made).players if made.is_online else _pair(number), TEAM_NAMES[number])
            for number in teams
        ]
        enter_teams(tournament=made, teams=entered, by=organizer, recognise=True)
        return made

    def make_up_result(match: Match) -> None:
        scores = chance.sample([chance.randint(500, 560), chance.randint(120, 490)], 2)
        enter_result(match=match, claim=Claim([GameClaim(scores)]), by=organizer)

    def play(tournament: Tournament, matches: int) -> None:
        start_tournament(tournament=tournament, by=organizer)
        for _ in range(matches):
            if not tournament.matches.filter(called=True).exists():
                draw_next_round(tournament=tournament, by=organizer)
            make_up_result(tournament.matches.filter(called=True)[0])

    hall = {"venue": Tournament.Venue.IN_PERSON, "rules": {"preset": "joker_joker_deuce_deuce"}}
    # The two are in play together, so no team is in both.
    play(event("Saturday Knock-out", [StageSpec("double_elimination")], range(13, 24), **hall), 17)
    play(
        event(
            "Hall Night Swiss",
            [StageSpec("swiss", {"rounds": 4}, advance=4), PLAYOFF],
            range(13),
            **hall,
        ),
        15,
    )
    event(
        "Next Week's Open",
        [StageSpec("swiss")],
        range(6),
        status=Tournament.Status.OPEN,
        takes_registration=True,
        starts_at=timezone.now().replace(minute=0, second=0, microsecond=0) + timedelta(days=7),
        **hall,
    )
    online = event(
        "Online Cup",
        [StageSpec("round_robin", {"groups": 2}, advance=2), PLAYOFF],
        range(7),
        rules={"preset": "standard", "ending": {"target": 200, "max_hands": 3}},
        description="Seven teams of bots, and one that is waiting for you. Games are short.",
    )
    week = 7 * 24 * 60
    set_online_settings(tournament=online, by=organizer, grace_minutes=week, absence_minutes=week)
    yours = Team([_person(PLAYER), Who(bot="standard")], "Your Team")
    enter_teams(tournament=online, teams=[yours], by=organizer)
    start_tournament(tournament=online, by=organizer)
    teams = [TeamPlan(name, _pair(number)) for number, name in enumerate(TEAM_NAMES[:7])]
    teams.insert(5, TeamPlan("Your Team", [_person(PLAYER), *_pair(7)]))
    hold_league(club, organizer, teams, pool=_pair(8), play=make_up_result)


def _pair(number: int) -> list[Who]:
    return [_person(f"Player {2 * number + each}") for each in (1, 2)]


def _person(name: str) -> Who:
    """With an address only where mail is kept in the data folder, so that none is ever sent."""
    return Who(name=name, email="" if settings.MAIL_SERVER else f"{slugify(name)}@example.org")
