import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from spades_site import startup
from spades_site.backups.taking import SUFFIX, back_up_to, backups_folder, write_backup


class Command(BaseCommand):
    help = "Write the whole site to one file. The site may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            help="a new file, a folder, or - for standard output; default: the data folder",
        )

    def handle(self, *args: Any, file: str | None, **options: Any) -> None:
        if settings.DATABASE_URL:
            startup.connect_to_postgresql().close()
        if file == "-":
            _to_standard_output()
            return
        path = Path(file).expanduser() if file else backups_folder()
        if not file or path.is_dir():
            path /= f"spadework-{timezone.now():%Y%m%d-%H%M%S}{SUFFIX}"
        if path.exists():
            raise CommandError(f"{path} already exists; choose another name.")
        rows = back_up_to(path)
        self.stdout.write(f"Backed up {rows:,} rows and the secret key. Keep this file private:")
        self.stdout.write(str(path))


def _to_standard_output() -> None:
    if sys.stdout.isatty():
        raise CommandError("a backup is not text; redirect it to a file.")
    try:
        # A buffer of its own, so that Python has nothing left to fail on as it exits.
        with open(sys.stdout.fileno(), "wb", closefd=False) as output:
            write_backup(output)
    except OSError as error:
        raise CommandError(f"cannot write the backup: {error.strerror}.") from error
