"""Builders for tests of real tables."""

import secrets

from tournaments.hall import room, scorecards, sides
from tournaments.hall.access import Scorer, open_scorecard
from tournaments.hall.pad import Game
from tournaments.hall.presenting import scorecard_json
from tournaments.hall.table_cards import table_card

# Under the standard rules, side 0 scores 90 and side 1 scores 40.
HAND = [{"bids": [5, 4], "tricks": 9}, {"bids": [2, 2], "tricks": 4}]
TO_150 = {"ending": {"target": 150}}


def set_count(event, count):
    room.set_table_count(tournament=event.tournament, table_count=count, by=event.organizer)


def set_table(event, number, name="", in_use=True, fixed_for=None):
    setting = room.TableSetting(name, in_use, fixed_for and event.entry(fixed_for))
    table = event.tournament.tables.get(number=number)
    return room.set_table(table=table, setting=setting, by=event.organizer)


class Phone:
    """At a match's scorecard: with its table's code, or else signed in as `player`."""

    def __init__(self, match, side=None, player=None):
        code = "" if player else table_card(match.table).typed_code
        self.at = {"match_id": match.pk, "scorer": Scorer(player, code, secrets.token_urlsafe(24))}
        if side is not None:
            self.take(side)

    @property
    def sees(self):
        return scorecard_json(open_scorecard(**self.at))

    def take(self, side, if_held=None):
        sides.take_side(**self.at, side=side, if_held=if_held and sides.IfHeld(if_held))

    def release(self, side):
        sides.release_side(**self.at, side=side)

    def write(self, *hands, version=None, **more):
        self.write_games([Game(list(hands), **more)], version)

    def write_games(self, games, version=None):
        version = open_scorecard(**self.at).scorecard.version if version is None else version
        scorecards.write_games(**self.at, version=version, games=games)

    def report(self, **options):
        scorecards.report_scorecard(**self.at, version=self.sees["version"], **options)

    def answer(self, agree):
        scorecards.answer_scorecard(**self.at, version=self.sees["report"]["version"], agree=agree)
