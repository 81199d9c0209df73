"""How rebuilding a club's ratings grows with its results, and what one more result costs.

python -m benchmarks.ratings [--results 100000] [--players 2000]

The club's history is made of events of 250 matches between random pairs, with final scores. It is
measured on SQLite at a tenth of its size and at the whole. Times are of the processor.
"""

import argparse
import os
import random
import time
from collections.abc import Callable
from unittest import mock

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.db.models import Max, Model  # noqa: E402
from django.utils import timezone  # noqa: E402

from tests.events import Event, make_organizer, scores  # noqa: E402
from tournaments.events.entries import Team  # noqa: E402
from tournaments.events.models import Stage, Tournament  # noqa: E402
from tournaments.events.people import Who  # noqa: E402
from tournaments.matches.field import enter_teams  # noqa: E402
from tournaments.matches.models import Appearance, Match, Result, Round  # noqa: E402
from tournaments.matches.progress import start_tournament  # noqa: E402
from tournaments.matches.results import enter_result  # noqa: E402
from tournaments.players.models import Membership, Player  # noqa: E402
from tournaments.ratings import replaying  # noqa: E402
from tournaments.ratings.updating import forget_club, update_club  # noqa: E402

MATCHES_AN_EVENT = 250


class Copier:
    """Inserts copies of a real row with other values in some columns, far faster than the ORM."""

    def __init__(self, row: Model, *columns: str) -> None:
        self.model, self.rows = type(row), []
        self.last = self.model.objects.aggregate(last=Max("pk"))["last"]
        changed = ["id", *columns]
        kept = [f'"{f.column}"' for f in row._meta.concrete_fields if f.column not in changed]
        names = ", ".join([*(f'"{name}"' for name in changed), *kept])
        values = ", ".join(["%s"] * len(changed) + kept)
        table = row._meta.db_table
        self.sql = f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} WHERE id = {row.pk}"

    def add(self, *values: object) -> int:
        self.last += 1
        self.rows.append((self.last, *values))
        return self.last

    def save(self) -> None:
        with connection.cursor() as cursor:
            cursor.executemany(self.sql, self.rows)


class History:
    def __init__(self, players: int) -> None:
        self.organizer, self.random = make_organizer(), random.Random(1)
        self.club = self.organizer.club
        people = [Player(name=f"Player {n}", username=f"p{n}") for n in range(players)]
        self.players = Player.objects.bulk_create(people)
        Membership.objects.bulk_create(Membership(club=self.club, player=p) for p in self.players)
        self.first = self.play_one()

    @property
    def size(self) -> int:
        return Result.objects.filter(status=Result.Status.CONFIRMED).count()

    def play_one(self) -> Match:
        """Through the services, leaving the ratings owed."""
        event = Event("single_elimination", 0, start=False, organizer=self.organizer)
        four = [Who(username=p.username) for p in self.random.sample(self.players, 4)]
        own = {"tournament": event.tournament, "by": self.organizer}
        enter_teams(teams=[Team(four[:2], "A"), Team(four[2:], "B")], **own)
        start_tournament(**own)
        match = event.match("A")
        enter_result(match=match, claim=scores([500, 300]), by=self.organizer)
        return match

    @transaction.atomic
    def grow_to(self, size: int) -> None:
        real, side = self.first, self.first.sides.first()
        events = Copier(Tournament.objects.get(pk=real.tournament_id), "slug")
        stages = Copier(Stage.objects.get(tournament=real.tournament_id), "tournament_id")
        rounds = Copier(Round.objects.get(pk=real.round_id), "stage_id")
        matches = Copier(real, "tournament_id", "round_id", "key")
        sides = Copier(side, "match_id", "index")
        seats = Copier(Appearance.objects.filter(side=side)[0], "side_id", "position", "player_id")
        results = Copier(real.results.first(), "match_id", "status", "places", "confirmed_at")
        for number in range(size - self.size):
            if number % MATCHES_AN_EVENT == 0:
                event = events.add(f"copy-{events.last}")
                round_id = rounds.add(stages.add(event))
                at = connection.ops.adapt_datetimefield_value(timezone.now())
            match = matches.add(event, round_id, str(number))
            four = iter(self.random.sample(self.players, 4))
            for index in (0, 1):
                side_id = sides.add(match, index)
                for position in (0, 1):
                    seats.add(side_id, position, next(four).pk)
            results.add(match, "confirmed", self.random.choice(["[1, 2]", "[2, 1]"]), at)
        for copier in (events, stages, rounds, matches, sides, seats, results):
            copier.save()


def report(history: History, step: str, run: Callable[[], object]) -> float:
    counts = {"queries": 0, "rated": 0}

    def counting(name: str, call: Callable[..., object]) -> Callable[..., object]:
        def counted(*args: object) -> object:
            counts[name] += 1
            return call(*args)

        return counted

    with (
        connection.execute_wrapper(counting("queries", lambda execute, *rest: execute(*rest))),
        mock.patch.object(replaying, "after_match", counting("rated", replaying.after_match)),
    ):
        began = time.process_time()
        run()
        seconds = time.process_time() - began
    print(
        f"| {history.size:,} | {step} | {counts['rated']:,} | {counts['queries']:,} "
        f"| {seconds:.3f} |",
        flush=True,
    )
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=100_000)
    parser.add_argument("--players", type=int, default=2000)
    asked = parser.parse_args()
    call_command("migrate", verbosity=0)
    history, rebuilds = History(asked.players), []
    print("| results | step | matches rated | queries | seconds |\n|---|---|---|---|---|")
    for size in (asked.results // 10, asked.results):
        history.grow_to(size)
        forget_club(history.club)
        rebuilds.append(report(history, "rebuild", lambda: update_club(history.club.pk)))
        history.play_one()
        report(history, "one new result", lambda: update_club(history.club.pk))
    print(f"\nTen times the results took {rebuilds[1] / rebuilds[0]:.1f} times as long to rebuild.")


if __name__ == "__main__":
    main()
