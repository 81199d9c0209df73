"""What must hold before the site runs, each fault reported in one line."""

import errno
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
import redis
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import BaseFileLock, FileLock, Timeout

from spades_site.backups.taking import SUFFIX, back_up_to, backups_folder


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OverflowError as error:
        raise CommandError(f"{port} is not a port; choose one from 1 to 65535.") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"port {port} is in use; choose another with --port.") from error
        raise CommandError(f"cannot listen on {host} port {port}: {error.strerror}") from error


def lock_data_folder() -> BaseFileLock:
    """Keep a second embedded server out: the two would not hear each other's moves."""
    lock = FileLock(settings.DATA_FOLDER / "serve.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise CommandError(
            f"another server is using {settings.DATA_FOLDER}; stop it, or set SPADEWORK_DATA."
        ) from error
    return lock


def require_redis() -> None:
    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=5) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise CommandError(f"cannot reach Redis at REDIS_URL: {error}") from error


def connect_to_postgresql() -> psycopg.Connection[Any]:
    """The pool would retry a dead address in silence until it timed out, so ask directly."""
    try:
        return psycopg.connect(settings.DATABASE_URL, connect_timeout=5, autocommit=True)
    except psycopg.ProgrammingError:
        # Its message quotes the part that it could not read, which may be the password.
        raise CommandError("cannot read DATABASE_URL; percent-encode its password.") from None
    except psycopg.Error as error:
        cause = str(error).splitlines()[0]
        raise CommandError(f"cannot reach the database at DATABASE_URL: {cause}") from error


@contextmanager
def migration_lock() -> Iterator[None]:
    if not settings.DATABASE_URL:
        with FileLock(settings.DATA_FOLDER / "migrate.lock"):
            yield
        return
    with connect_to_postgresql() as guard:
        guard.execute("SELECT pg_advisory_lock(hashtext('spadework.migrate'))")
        yield


def migrate() -> None:
    """Bring the database up to date, one process at a time. The embedded size backs up first."""
    with migration_lock():
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if (applied := executor.loader.applied_migrations) and not settings.DATABASE_URL:
            # Retrying an upgrade that failed halfway neither fills the disk nor replaces the
            # backup from before it began.
            name = f"before-upgrade-{timezone.now():%Y%m%d}-{len(applied)}{SUFFIX}"
            back_up_to(path := backups_folder() / name)
            sys.stderr.write(f"Backed up to {path} before upgrading the database.\n")
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
