"""Making a backup, of one moment, without holding up the site."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from spades_site.backups import archive, tables
from spades_site.backups.files import replacing

SUFFIX = ".jsonl.gz"


def backups_folder() -> Path:
    return Path(settings.DATA_FOLDER) / "backups"


def back_up_to(path: Path) -> int:
    """Returns the number of rows. A failure leaves whatever was at `path` as it was."""
    try:
        if path.parent == backups_folder():
            path.parent.mkdir(mode=0o700, exist_ok=True)
        with replacing(path) as partial, partial.open("wb") as file:
            return write_backup(file)
    except OSError as error:
        raise CommandError(f"cannot write the backup {path}: {error.strerror}.") from error


def write_backup(file: IO[bytes]) -> int:
    with _snapshot():
        loader = MigrationLoader(connection)
        applied = sorted(loader.applied_migrations)
        if not applied:
            raise CommandError("there is no site to back up; check SPADEWORK_DATA or DATABASE_URL.")
        if unknown := tables.unknown_to(loader, applied):
            raise CommandError(
                f"the database is from a newer release (it has {unknown[0]}); upgrade Spadework."
            )
        now = timezone.now().isoformat(timespec="seconds")
        header = archive.Header(now, applied, settings.SECRET_KEY)
        stored = tables.models_after(loader, applied)
        return archive.write(file, header, chain.from_iterable(map(tables.dump, stored.values())))


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.vendor == "postgresql":
        ours = connection.introspection.django_table_names(only_existing=True)
        names = ", ".join(map(connection.ops.quote_name, ours))
        with transaction.atomic():
            _execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            # This holds up only a migration, which could rewrite a table under the snapshot. The
            # first query takes the snapshot, so the lock comes before it.
            if names:
                _execute(f"LOCK TABLE {names} IN ACCESS SHARE MODE")
            yield
        return
    # `atomic` begins IMMEDIATE here, which would keep every writer waiting.
    _execute("BEGIN DEFERRED")
    try:
        yield
    finally:
        connection.rollback()


def _execute(sql: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql)
