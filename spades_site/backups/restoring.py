"""Loading a backup into an empty database, all of it or none."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any, cast

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from spades_site import startup
from spades_site.backups import archive, tables
from spades_site.backups.archive import Header, Row, Table
from spades_site.backups.files import replacing

# What a site writes by being started, before anyone has used it.
BOOKKEEPING = {
    "auth_permission",
    "django_content_type",
    "django_migrations",
    "django_session",
    "games_heartbeat",
    "games_outage",
    "players_sitesettings",
}


def check_backup(path: Path) -> tuple[Header, int]:
    """That the file is whole, and that this release can restore it. Counts its rows."""
    header, rows = archive.verify(path)
    if unknown := tables.unknown_to(MigrationLoader(None), header.migrations):
        raise CommandError(
            f"that backup is from a newer release (it has {unknown[0]}); upgrade Spadework first."
        )
    return header, rows


def restore(path: Path) -> tuple[Header, int]:
    header, rows = check_backup(path)
    with _alone():
        _require_empty()
        with replacing(settings.DATA_FOLDER / "secret_key") as key:
            key.write_text(header.secret_key)
            with _new_postgresql() if settings.DATABASE_URL else _new_sqlite():
                _load(path, _migrate_to(header))
        # The site is now whole, as its own release left it. The rest is an ordinary upgrade.
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    return header, rows


@contextmanager
def _alone() -> Iterator[None]:
    """A server that starts meanwhile is turned away, or waits to migrate."""
    if not settings.DATABASE_URL:
        with startup.lock_data_folder(), startup.migration_lock():
            yield
        return
    others = (
        "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
        " AND usesysid IS NOT NULL AND pid <> pg_backend_pid()"
    )
    with startup.connect_to_postgresql() as database:
        # A process that has just been stopped takes a moment to leave.
        deadline = time.monotonic() + 2
        while database.execute(others).fetchone():
            if time.monotonic() > deadline:
                raise CommandError("the database is in use; stop the site and its workers first.")
            time.sleep(0.2)
    with startup.migration_lock():
        yield


def _require_empty() -> None:
    ours = connection.introspection.django_table_names()
    with connection.cursor() as cursor:
        for name in sorted(set(connection.introspection.table_names()) - BOOKKEEPING):
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(name)} LIMIT 1")
            if cursor.fetchall() or name not in ours:
                place = "database" if settings.DATABASE_URL else "data folder (SPADEWORK_DATA)"
                raise CommandError(f"the database is not empty; restore into a new {place}.")


@contextmanager
def _new_postgresql() -> Iterator[None]:
    with transaction.atomic():
        if unused := connection.introspection.table_names():
            names = ", ".join(map(connection.ops.quote_name, unused))
            with connection.cursor() as cursor:
                cursor.execute(f"DROP TABLE {names}")
        yield


@contextmanager
def _new_sqlite() -> Iterator[None]:
    """SQLite cannot migrate inside a transaction, so the database is built beside its place."""
    usual = dict(connection.settings_dict)
    connection.close()
    with replacing(Path(usual["NAME"])) as partial:
        # With no write-ahead log, everything is in the one file that is about to be renamed.
        options = {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"}
        connection.settings_dict.update(NAME=partial, OPTIONS=options)
        try:
            yield
        finally:
            connection.close()
            connection.settings_dict.update(usual)
        for ending in ("-wal", "-shm"):
            Path(f"{usual['NAME']}{ending}").unlink(missing_ok=True)


def _migrate_to(header: Header) -> dict[str, tables.Model]:
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    wanted = [step for step in plan if (step[0].app_label, step[0].name) in header.migrations]
    executor.migrate([], plan=wanted)
    return tables.models_after(executor.loader, header.migrations)


def _load(path: Path, stored: dict[str, tables.Model]) -> None:
    misfit = "that backup does not fit this release"
    left, name = dict(stored), ""
    try:
        with transaction.atomic():
            if connection.vendor == "postgresql":
                # Adding a foreign key leaves it checked at once for the rest of the transaction.
                with connection.cursor() as cursor:
                    cursor.execute("SET CONSTRAINTS ALL DEFERRED")
            for table, rows in _by_table(archive.read(path)[1]):
                name = table.name
                model = left.pop(name, None)
                if model is None or set(table.columns) != set(tables.fields_of(model)):
                    raise CommandError(f"{misfit}: its table {name} is different.")
                tables.load(model, table, rows)
            if left:
                raise CommandError(f"{misfit}: it lacks the table {min(left)}.")
            name = "the links between tables"
            connection.check_constraints()
    except (DataError, IntegrityError, ValidationError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise CommandError(f"nothing was restored, because of {name}: {cause}") from error


def _by_table(contents: Iterator[Table | Row]) -> Iterator[tuple[Table, Iterator[Row]]]:
    current: Any = None

    def table_of(item: Table | Row) -> Table:
        nonlocal current
        current = item if isinstance(item, Table) else current
        return cast(Table, current)

    for table, items in groupby(contents, table_of):
        yield table, (item for item in items if isinstance(item, list))
