import shutil
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from spades_site.backups.restoring import check_backup, restore
from spades_site.environment import env


class Command(BaseCommand):
    help = "Load a backup into an empty database, SQLite or PostgreSQL. The site must be stopped."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the backup, or - for standard input")
        parser.add_argument("--check", action="store_true", help="only check the file")

    def handle(self, *args: Any, file: str, check: bool, **options: Any) -> None:
        try:
            with _on_disk(file) as path:
                header, rows = check_backup(path) if check else restore(path)
        except OSError as error:
            raise CommandError(f"cannot restore: {error.strerror}.") from error
        what = f"{rows:,} rows, as they were at {header.taken_at}"
        self.stdout.write(f"The backup is whole: {what}." if check else f"Restored {what}.")
        if not check and env.str("SPADEWORK_SECRET_KEY", "") not in ("", header.secret_key):
            self.stderr.write(
                "SPADEWORK_SECRET_KEY is not the backup's key. Unset it, or everyone will be "
                "signed out and links in mail will stop working."
            )


@contextmanager
def _on_disk(file: str) -> Iterator[Path]:
    """A backup is read twice: to check it, and to load it."""
    if file != "-":
        yield Path(file).expanduser()
        return
    with tempfile.TemporaryDirectory(dir=settings.DATA_FOLDER) as folder:
        path = Path(folder, "backup")
        with path.open("wb") as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
        yield path
