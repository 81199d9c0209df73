"""Database work for sockets, on a few threads of its own."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import close_old_connections, connection

THREADS = 8

P = ParamSpec("P")
T = TypeVar("T")

_ON_SQLITE = connection.vendor == "sqlite"
_executor = ThreadPoolExecutor(THREADS, thread_name_prefix="live")
# SQLite lets in one writer, and the others sleep in ever longer steps. A queue is fair and prompt.
_writer = ThreadPoolExecutor(1, thread_name_prefix="live-writer") if _ON_SQLITE else _executor


async def run(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await _run_on(_executor, partial(job, *args, **kwargs))


async def write(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For a job that is little but a write."""
    return await _run_on(_writer, partial(job, *args, **kwargs))


async def _run_on(executor: ThreadPoolExecutor, job: Callable[[], T]) -> T:
    def work() -> T:
        try:
            return job()
        finally:
            # PostgreSQL's connection goes back to its pool. SQLite has none, and opening the file
            # again would cost more than a move does.
            if not _ON_SQLITE or connection.errors_occurred:
                close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(executor, work)
