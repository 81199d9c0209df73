"""Database work for sockets, on a few threads of its own."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from django.db import close_old_connections, connection

# Threads that do not wait for a network only take the interpreter from each other.
THREADS = 2 if connection.vendor == "sqlite" else 4

P = ParamSpec("P")
T = TypeVar("T")

_executor = ThreadPoolExecutor(THREADS, thread_name_prefix="live")
_turn_to_write = threading.Lock()


async def run(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def work() -> T:
        on_sqlite = connection.vendor == "sqlite"
        try:
            if not on_sqlite:
                return job(*args, **kwargs)
            with connection.execute_wrapper(_writing_in_turn):
                return job(*args, **kwargs)
        finally:
            # PostgreSQL's connection goes back to its pool. SQLite has none, and opening the file
            # again would cost more than a move does.
            if not on_sqlite or connection.errors_occurred:
                close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(_executor, work)


def _writing_in_turn(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    """SQLite lets in one writer, and the others sleep in ever longer steps. A lock is prompt."""
    if connection.in_atomic_block or not sql.startswith(("INSERT", "BEGIN")):
        return execute(sql, *rest)
    with _turn_to_write:
        return execute(sql, *rest)
