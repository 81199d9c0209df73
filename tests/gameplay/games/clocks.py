"""A clock that tests move by hand, with the sweep running as it would."""

from datetime import datetime

from gameplay.games.owed import owed
from gameplay.games.selectors import game_view

CLOCKED = {"turn_seconds": 10, "bank_seconds": 20}


class Time:
    def __init__(self, traveller):
        self.traveller = traveller
        self.sweep()

    def sweep(self):
        for task in owed():
            task()

    def passes(self, seconds):
        for _ in range(seconds // 2):
            self.traveller.shift(2)
            self.sweep()

    def passes_with_the_site_down(self, seconds):
        self.traveller.shift(seconds)


def seconds_left(game):
    view = game_view(game, None)
    left = datetime.fromisoformat(view["deadline"]) - datetime.fromisoformat(view["now"])
    return left.total_seconds()
