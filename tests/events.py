"""Builders for tests of tournaments. Everything goes through the services."""

import itertools

from django.db.models import F

from gameplay.games.models import LogEntry
from spades_site.tasks import LEDGERS
from tournaments.events.entries import Team, bot_team
from tournaments.events.people import Who
from tournaments.events.plans import StageSpec
from tournaments.events.tournaments import create_tournament
from tournaments.matches.cards import match_cards
from tournaments.matches.claims import Claim, GameClaim
from tournaments.matches.field import enter_teams
from tournaments.matches.models import Match
from tournaments.matches.progress import start_tournament
from tournaments.matches.results import enter_result
from tournaments.players.accounts import create_account
from tournaments.players.clubs import add_organizer, find_or_found_club
from tournaments.standings.selectors import standings_of

_numbers = itertools.count(1)

GROUPS_THEN_PLAYOFF = [
    {"format": "round_robin", "options": {"groups": 2}, "advance": 2},
    {"format": "single_elimination"},
]


def make_player(username=None):
    return create_account(username=username or f"player{next(_numbers)}", password="a good secret")


def make_organizer(club_name=None):
    """An account that owns a club, which is its `.club`."""
    organizer = make_player(f"organizer{next(_numbers)}")
    organizer.club = find_or_found_club(name=club_name or f"Club {next(_numbers)}")
    add_organizer(club=organizer.club, player=organizer)
    return organizer


def work():
    """Do all that the database says is owed, as the sweep and a worker would."""
    bots = (LogEntry.Awaits.BOT, LogEntry.Awaits.ONLY_BOTS)
    for _ in range(2000):
        # The sweep would first give a bot's queued task two seconds to arrive.
        LogEntry.objects.filter(awaits__in=bots, due__gt=F("at")).update(due=F("at"))
        owed = [task for ledger in LEDGERS for task in ledger()]
        if not owed:
            return
        for task in owed:
            task.apply(throw=True)
    raise AssertionError(f"Work is still owed: {owed}")


def scores(*games):
    """A claim from each game's final scores: `scores([500, 300])`."""
    return Claim([GameClaim(scores=game) for game in games])


class Event:
    """A tournament and its organizer. Entries are seeded in order, and named A, B, C… or T27…

    `stages` is a format's name, or one stage or a list of them in the API's shape. The venue is
    in person unless it is given. With `bots`, every entry is a bot team.
    """

    def __init__(self, stages, entries=4, *, start=True, bots=False, organizer=None, **settings):
        stages = {"format": stages} if isinstance(stages, str) else stages
        stages = [stages] if isinstance(stages, dict) else stages
        self.organizer = organizer or make_organizer()
        settings = {"name": f"Open {next(_numbers)}", "venue": "in_person", **settings}
        self._tournament = create_tournament(
            club=self.organizer.club,
            stages=[StageSpec(**stage) for stage in stages],
            by=self.organizer,
            **settings,
        )
        if isinstance(entries, int):
            entries = [chr(65 + i) if i < 26 else f"T{i + 1}" for i in range(entries)]
        if entries:
            self.enter(*entries, bots=bots)
        if start:
            self.start()

    @property
    def tournament(self):
        self._tournament.refresh_from_db()
        return self._tournament

    def enter(self, *names, bots=False):
        size = self._tournament.team_size
        teams = [
            Team(
                bot_team(self._tournament).players
                if bots
                else [Who(name=f"{name} {n + 1}") for n in range(size)],
                name,
            )
            for name in names
        ]
        return enter_teams(tournament=self._tournament, teams=teams, by=self.organizer)

    def start(self):
        start_tournament(tournament=self._tournament, by=self.organizer)
        work()

    def entry(self, name):
        return self._tournament.entries.get(name=name)

    def cards(self, **filters):
        return match_cards(self._tournament.matches.exclude(key="").filter(**filters))

    def pairs(self, **filters):
        """Each match as its sides' names: ["A v D", "B v C"]."""
        return [" v ".join(side.name for side in card.sides) for card in self.cards(**filters)]

    def card(self, *names, **filters):
        """The first unfinished match of these sides, or else their last."""
        found = [c for c in self.cards(**filters) if set(names) <= {s.name for s in c.sides}]
        return next((card for card in found if card.result is None), None) or found[-1]

    def match(self, *names, **filters):
        return self.card(*names, **filters).match

    def beat(self, winner, loser, score=(500, 300), *, match=None, **options):
        """Enter, or correct, a result as the organizer."""
        card = self.card(winner, loser, **({"pk": match.pk} if match else {}))
        ordered = list(score if card.sides[0].name == winner else reversed(score))
        enter_result(match=card.match, claim=scores(ordered), by=self.organizer, **options)
        work()
        return card.match

    def play(self, limit=None, **filters):
        """Play the matches that are called, or `limit` of them. The better seed wins."""
        played = 0
        while cards := self.cards(called=True, status=Match.Status.READY, **filters):
            seeds = dict(self._tournament.entries.values_list("pk", "seed"))
            for card in cards[: None if limit is None else limit - played]:
                game = [
                    600 - min((seeds[entry] for entry in side.entries), default=900 + side.index)
                    for side in card.sides
                ]
                stage = card.match.round.stage
                games = stage.best_of if stage.play_all_games else stage.best_of // 2 + 1
                enter_result(match=card.match, claim=scores(*[game] * games), by=self.organizer)
                played += 1
            work()
            if played == limit:
                break
        return played

    def rows(self, stage=0):
        work()
        return standings_of(self.tournament, stage).rows

    def order(self, stage=0):
        return [row["entry"]["name"] for row in self.rows(stage)]

    @property
    def champion(self):
        work()
        champion = standings_of(self.tournament).champion
        return champion and champion["name"]
