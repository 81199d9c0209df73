"""How drawing, entering a result, counting and each page grow with the field, on SQLite.

python -m benchmarks.large_events [--small 256] [--large 2560]

Each step is measured after a whole first round has been played. Time is the best of three runs, and
memory is the peak that tracemalloc sees in a fourth.
"""

import argparse
import os
import time
import tracemalloc
from collections.abc import Callable
from typing import NamedTuple

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402
from django.urls import reverse  # noqa: E402

from tests.events import Event, scores, work  # noqa: E402
from tournaments.matches import progress  # noqa: E402
from tournaments.matches.claims import outcome_columns, outcome_of  # noqa: E402
from tournaments.matches.models import Result  # noqa: E402
from tournaments.matches.results import enter_result  # noqa: E402
from tournaments.matches.settling import settle  # noqa: E402
from tournaments.matches.state import read_current  # noqa: E402
from tournaments.standings.counting import recount  # noqa: E402

PUBLIC_PAGES = ("", "entries/", "schedule/", "draw/", "standings/")
ADMIN_PAGES = ("desk_run", "desk_matches", "desk_entries")
API_ROUTES = ("entries/", "matches/", "standings/")


class Cost(NamedTuple):
    queries: int
    seconds: float
    megabytes: float


def cost(step: Callable[[], object]) -> Cost:
    """Each run is rolled back, so that all start from the same event."""
    queries: list[str] = []

    def count(execute: Callable[..., object], sql: str, *rest: object) -> object:
        queries.append(sql)
        return execute(sql, *rest)

    def run() -> float:
        queries.clear()
        with transaction.atomic(), connection.execute_wrapper(count):
            began = time.perf_counter()
            step()
            transaction.set_rollback(True)
            return time.perf_counter() - began

    seconds = min(run() for _ in range(3))
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Cost(len(queries), seconds, peak / 1e6)


@transaction.atomic
def finish_round(event: Event) -> None:
    """Store the called matches' results together, which one by one would take minutes."""
    tournament = event.tournament
    plan = read_current(tournament).facts.plan
    called = tournament.matches.filter(called=True)
    Result.objects.bulk_create(
        Result(
            match=match,
            version=1,
            status=Result.Status.CONFIRMED,
            **outcome_columns(outcome_of(scores([500, match.pk % 499]), plan, tournament.rule_set)),
        )
        for match in called
    )
    called.update(pinned=True)
    settle(tournament)


def measure(format: str, entries: int) -> dict[str, Cost]:
    event = Event(format, entries, start=False, auto_advance=False)
    tournament, by = event.tournament, event.organizer
    costs = {"start": cost(lambda: progress.start_tournament(tournament=tournament, by=by))}
    event.start()
    finish_round(event)
    if format == "swiss":
        costs["draw a round"] = cost(lambda: progress.draw_next_round(tournament=tournament, by=by))
        progress.draw_next_round(tournament=tournament, by=by)
    match = tournament.matches.filter(called=True)[0]
    costs["enter a result"] = cost(lambda: enter_result(match=match, claim=scores([500, 0]), by=by))
    tournament.standings.all().delete()
    costs["count the standings"] = cost(lambda: recount(tournament.pk))
    work()

    browser = Client()
    browser.force_login(by)

    def show(url: str) -> None:
        assert browser.get(url).status_code == 200, url

    pages = {f"page /{page}": tournament.get_absolute_url() + page for page in PUBLIC_PAGES}
    pages |= {f"admin {n}": reverse(f"admin:{n}", args=[tournament.pk]) for n in ADMIN_PAGES}
    pages |= {f"API {r}": f"/api/v1/tournaments/{tournament.slug}/{r}" for r in API_ROUTES}
    return costs | {name: cost(lambda url=url: show(url)) for name, url in pages.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=256)
    parser.add_argument("--large", type=int, default=2560)
    sizes = parser.parse_args()
    call_command("migrate", verbosity=0)
    print(
        f"| step, {sizes.small} and {sizes.large} entries | queries | ms | growth | MB | growth |"
    )
    print("|---|---|---|---|---|---|")
    for format in ("swiss", "single_elimination"):
        small, large = measure(format, sizes.small), measure(format, sizes.large)
        for step, few in small.items():
            many = large[step]
            print(
                f"| {format}: {step} | {few.queries}, {many.queries} "
                f"| {few.seconds * 1000:.0f}, {many.seconds * 1000:.0f} "
                f"| {many.seconds / few.seconds:.1f}× "
                f"| {few.megabytes:.1f}, {many.megabytes:.1f} "
                f"| {many.megabytes / few.megabytes:.1f}× |",
                flush=True,
            )


if __name__ == "__main__":
    main()
