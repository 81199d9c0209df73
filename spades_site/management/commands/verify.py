from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from gameplay.games.verifying import MAX_RECORD_BYTES, BadRecord, verify


class Command(BaseCommand):
    help = "Check a game's downloaded record: its commitment, deals, moves, sheet and outcome."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("record", type=Path, help="the JSON file from a game's replay page")

    def handle(self, *args: Any, record: Path, **options: Any) -> None:
        try:
            with record.open("rb") as file:
                found = verify(file.read(MAX_RECORD_BYTES + 1))
        except OSError as error:
            raise CommandError(f"Cannot read {record}: {error.strerror}.") from None
        except BadRecord as error:
            raise CommandError(_one_line(str(error))) from None
        self.stdout.write(
            f"The record is sound. {_one_line(found.end_reason)}\n"
            f"Hands: {found.hands}. Moves: {found.moves}, "
            f"of which a bot made {found.stand_in_moves} for a person.\n"
            f"Commitment: {found.commitment}"
        )


def _one_line(text: str) -> str:
    """The file's own words must not reach the terminal as line breaks or control codes."""
    return "".join(char if char.isprintable() else " " for char in text[:500])
