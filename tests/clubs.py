"""Builders for tests of clubs and chat."""

from gameplay.games import services
from gameplay.games.models import Game
from tests.events import Event, make_organizer, make_player, work
from tournaments.community.chat import say
from tournaments.community.joining import join_club
from tournaments.community.rooms import find_room
from tournaments.players.sanctions import impose_sanction


class Hangout:
    """A club with its `organizer`, two members and its chat `room`."""

    def __init__(self):
        self.organizer = make_organizer()
        self.club = self.organizer.club
        self.ada, self.ben = self.member(), self.member()
        self.room = find_room(self.ada, slug=self.club.slug)

    def member(self):
        player = make_player()
        join_club(club=self.club, player=player)
        return player

    def say(self, player, text):
        return say(room=self.room, by=player, text=text)

    def sanction(self, player, kind, hours=None):
        return impose_sanction(
            club=self.club, player=player, kind=kind, reason="Rude", hours=hours, by=self.organizer
        )

    def event(self, stages="single_elimination", entries=2, **settings):
        return Event(stages, entries, organizer=self.organizer, **settings)

    def online_match(self, **settings):
        """An open table of one hand, and its players in the order of their seats."""
        rules = {"ending": {"max_hands": 1, "tie": "draw"}}
        event = self.event("round_robin", venue="online", rules=rules, **settings)
        work()
        game = Game.objects.get(match_game__match__tournament=event.tournament)
        return game, [seat.player for seat in game.seats.all()]


def sit_down(game, players):
    for player in players:
        services.sit(game=game, user=player)
