"""Online events under a clock that tests move by hand, with people who come and go."""

from django.utils import timezone

from gameplay.games import services
from gameplay.games.models import Game, Heartbeat
from gameplay.games.selectors import game_view
from tests.events import Event, work
from tests.gameplay.games.tables import an_action
from tournaments.matches.online.settings import set_online_settings

ONE_HAND = {"ending": {"max_hands": 1}}
# The quickest bot, and turns so long that only a test that means to runs one out.
TERMS = {"stand_in": "easy", "turn_seconds": 3600, "grace_minutes": 2, "absence_minutes": 5}
GRACE, ABSENCE = 120, 300


class Clock:
    def __init__(self, traveller):
        self.traveller = traveller
        work()

    def passes(self, seconds):
        """The site runs throughout, but what is owed is done only at the end."""
        self.traveller.shift(seconds)
        Heartbeat.objects.update(at=timezone.now())
        work()

    def passes_with_the_site_down(self, seconds):
        self.traveller.shift(seconds)
        work()


class Tables:
    """What people do at an Event's online tables. Players go by their names, such as "A 1"."""

    def player(self, name):
        return self.tournament.places.get(player__name=name).player

    def game(self, *sides):
        """The last game of these sides' match."""
        return Game.objects.get(pk=self.card(*sides).games[-1].id)

    def open_games(self):
        games = Game.objects.filter(match_game__match__tournament=self.tournament)
        return games.filter(status__in=Game.OPEN)

    def sit(self, *names):
        for name in names:
            seat = self.open_games().get(seats__name=name).seats.get(name=name)
            services.sit(game=seat.game, user=seat.player)
        work()

    def sit_everyone(self, but=()):
        for game in self.open_games():
            for seat in game.seats.filter(has_sat=False, bot_level="").exclude(name__in=but):
                services.sit(game=game, user=seat.player)
        work()

    def take_turns(self, idle=(), until=lambda view: False):
        """Everyone moves when it is their turn, but for the `idle`."""
        for game in self.open_games():
            seats = list(game.seats.all())
            while (view := game_view(game, None))["status"] == "playing" and not until(view):
                seat = seats[view["turn"]]
                if view["seats"][seat.index]["bot"]:
                    services.play_bots(game_id=game.pk, seq=view["seq"])
                elif seat.name in idle:
                    break
                else:
                    action = an_action(game_view(game, seat.player))
                    services.move(
                        game_id=game.pk, player_id=seat.player_id, seq=view["seq"], action=action
                    )
        work()

    def stand_ins(self, *sides):
        return [s["name"] for s in game_view(self.game(*sides), None)["seats"] if s["stand_in"]]

    def forfeited(self, *sides):
        return [side.name for side in self.card(*sides).sides if side.forfeited]


class OnlineEvent(Tables, Event):
    """Games of one hand. `terms` are its online settings."""

    def __init__(self, stages="single_elimination", entries=2, *, terms=(), **settings):
        start = settings.pop("start", True)
        usual = {"venue": "online", "rules": ONE_HAND}
        super().__init__(stages, entries, start=False, **usual | settings)
        set_online_settings(tournament=self.tournament, by=self.organizer, **TERMS | dict(terms))
        if start:
            self.start()
