"""A backup file: gzipped lines of JSON, so that neither end holds more than a few rows.

The first line is the header. Each table is an object, followed by an array for each of its rows.
The last line counts the rows. Gzip's own checksum finds damage.
"""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import IO, Any

from django.core.management import CommandError
from pydantic import TypeAdapter

FORMAT = 1
MARK = "spadework_backup"
LONGEST_HEADER = 1024 * 1024

Row = list[Any]
Migration = tuple[str, str]


@dataclass(frozen=True)
class Header:
    taken_at: str
    migrations: list[Migration]
    secret_key: str = field(repr=False)


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    # The highest id ever given out, so that a deleted row's id is not given out again.
    last_id: int | None


def write(file: IO[bytes], header: Header, contents: Iterable[Table | Row]) -> int:
    """Returns the number of rows."""
    rows = 0
    with gzip.GzipFile(filename="", fileobj=file, mode="wb", compresslevel=6) as packed:
        packed.write(_line({MARK: FORMAT, **asdict(header)}))
        for item in contents:
            rows += isinstance(item, list)
            packed.write(_line(asdict(item) if isinstance(item, Table) else item))
        packed.write(_line({"rows": rows}))
    return rows


def read(path: Path) -> tuple[Header, Iterator[Table | Row]]:
    """Damage is found as the contents are read, and at the latest at their end."""
    lines = _lines(path)
    header = next(lines)
    assert isinstance(header, Header)
    return header, (item for item in lines if not isinstance(item, Header))


def verify(path: Path) -> tuple[Header, int]:
    """Read the whole file, and count its rows."""
    header, contents = read(path)
    return header, sum(isinstance(item, list) for item in contents)


def _line(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def _lines(path: Path) -> Iterator[Header | Table | Row]:
    try:
        with gzip.open(path) as packed:
            yield _header(packed.readline(LONGEST_HEADER))
            yield from _contents(map(json.loads, packed))
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, RecursionError) as error:
        raise CommandError("that file is damaged, or is not a Spadework backup.") from error
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}.") from error


def _header(line: bytes) -> Header:
    given = json.loads(line)
    if not isinstance(given, dict) or not isinstance(given.get(MARK), int):
        raise ValueError("no header")
    if given[MARK] > FORMAT:
        raise CommandError("that backup is from a newer release; upgrade Spadework first.")
    return TypeAdapter(Header).validate_python(given)


def _contents(values: Iterator[Any]) -> Iterator[Table | Row]:
    as_table = TypeAdapter(Table).validate_python
    rows, table = 0, None
    for value in values:
        if table and isinstance(value, list) and len(value) == len(table.columns):
            rows += 1
            yield value
        elif value == {"rows": rows} and not list(values):
            return
        else:
            table = as_table(value)
            yield table
    raise EOFError
