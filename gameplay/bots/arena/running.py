"""Sharing a contest's games among processes. The result does not depend on how many there are."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from functools import cache
from multiprocessing import get_context
from multiprocessing.util import Finalize

from .contest import ArenaError, Contest
from .playing import Outcome, Table
from .report import Report

MAX_PROCESSES = 256
_QUEUED_GAMES = 2000


def run(
    contest: Contest,
    *,
    processes: int | None = None,
    progress: Callable[[Report], None] = lambda report: None,
) -> Report:
    """`processes` is one for each core unless given. `progress` is called after every game."""
    if processes is not None and not 1 <= processes <= MAX_PROCESSES:
        raise ArenaError(f"The number of processes must be from 1 to {MAX_PROCESSES}.")
    report = Report(contest)
    for outcome in _outcomes(contest, min(processes or _cores(), contest.games)):
        report.add(outcome)
        progress(report)
    return report


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _outcomes(contest: Contest, processes: int) -> Iterator[Outcome]:
    # Setting a table here also compiles the expert once, for the other processes to load.
    with closing(Table(contest)) as table:
        if processes == 1:
            yield from map(table.play, range(contest.games))
            return
    pool = ProcessPoolExecutor(processes, get_context("spawn"))
    try:
        for first in range(0, contest.games, _QUEUED_GAMES):
            numbers = range(first, min(first + _QUEUED_GAMES, contest.games))
            yield from pool.map(_play, [contest] * len(numbers), numbers)
    except BrokenProcessPool:
        raise ArenaError("One of the arena's processes died. Try with fewer.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _play(contest: Contest, number: int) -> Outcome:
    table = _table(contest)
    try:
        return table.play(number)
    except ArenaError:
        table.close()
        raise


@cache
def _table(contest: Contest) -> Table:
    table = Table(contest)
    Finalize(None, table.close, exitpriority=0)
    return table
