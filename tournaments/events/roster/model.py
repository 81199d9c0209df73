"""What a roster is made of, and how large one may be."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

MAX_BYTES = 5 * 1024 * 1024
MAX_ROWS = 10_000
# Spreadsheets write out empty rows that were once formatted, so those get more room.
MAX_LINES = 10 * MAX_ROWS
MAX_COLUMNS = 200
MAX_NAME_LENGTH = 100


class RosterError(ValueError):
    """A fault that the organizer can mend. `row` is None when it lies in the whole file."""

    def __init__(self, cause: str, row: int | None = None) -> None:
        super().__init__(cause if row is None else f"Row {row}: {cause}")
        self.cause = cause
        self.row = row


class TooManyRows(RosterError):
    def __init__(self) -> None:
        super().__init__(f"The file has more than {MAX_ROWS:,} rows. Keep only this event's.")


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    email: str = ""
    phone: str = ""
    bot: str | None = None


@dataclass(frozen=True, slots=True)
class RosterEntry:
    name: str
    players: tuple[Person, ...]
    seed: int | None = None
    rows: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Roster:
    entries: tuple[RosterEntry, ...]
    unpaired: tuple[Person, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Row:
    """Tidied cells, numbered as a spreadsheet shows them."""

    number: int
    cells: tuple[str, ...]
    # By column, the separate lines of each cell that had several.
    lines: Mapping[int, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class SignUp:
    """What one row says: a team, part of one, or somebody alone."""

    row: int
    team: str
    people: tuple[Person, ...]
    seed: int | None = None


def listed(items: Iterable[object]) -> str:
    """Items as a sentence gives them: "a, b and c"."""
    *first, last = map(str, items)
    return f"{', '.join(first)} and {last}" if first else last


def quoted(text: str) -> str:
    """A value as a message shows it."""
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
