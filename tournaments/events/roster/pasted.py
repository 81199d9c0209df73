"""Sign-ups from a list with no headings: lines from a chat, or cells copied from a spreadsheet."""

import csv
import re
from collections.abc import Iterator, Sequence

from .cells import add_row, is_blank
from .columns import is_heading
from .model import MAX_LINES, Person, RosterError, Row, SignUp, TooManyRows, quoted
from .people import EMAIL, MAX_LINE_LENGTH, PHONE, checked_name, read_people

_NUMBERING = re.compile(r"^(?:\(?#?\d{1,5} ?(?:[.):]|[-–—] )|#\d{1,5} |[-*•·–—>]+ |[•·]) ?")
# Keycap numbers, ticks and boxes. Other emoji may be part of a team's name.
_MARK = r"(?:(?:\d\ufe0f?\u20e3)+|[✅✔✓☑☐⬜🔟]\ufe0f?)"
_MARKS = re.compile(rf"^{_MARK} ?| ?[✅✔✓☑]\ufe0f?$")
_FEE = r"[$€£]\d+(?:[.,]\d\d)?"
_PAYMENT = rf"(?:{_FEE} )?(?:(?:un|not )?paid|owes?)(?: {_FEE})?(?: (?:by |in )?(?:cash|card))?"
_NOTE = re.compile(
    rf" ?(?:\(|[-–—] )(?:{_PAYMENT}|{_FEE}|confirmed|maybe|new)\)?$| {_FEE}$", re.IGNORECASE
)
_TITLE = re.compile(
    r"\d|\b(?:teams?|pairs|players|list|roster|spades|tournament|league|sign.?ups?|export(?:ed)?)\b",
    re.IGNORECASE,
)
_TWO_PARTS = (
    re.compile(r"(.+): (.+)"),
    re.compile(r"(.+) [-–—=] (.+)"),
    re.compile(r"(.+?) ?\(([^()]+)\)"),
    re.compile(r"(.+):(.+)"),
)


def read_lines(text: str) -> list[Row]:
    """A row for each line: of several cells where the line was copied from a table, else of one."""
    lines = re.split(r"\r\n|[\r\n\u2028]", text, maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise TooManyRows
    delimiter = _delimiter([line for line in lines[:200] if line.strip()])
    rows: list[Row] = []
    for number, line in enumerate(lines, start=1):
        if len(line) > MAX_LINE_LENGTH:
            raise RosterError(f"{quoted(line)} is too long to be a team and its players.", number)
        cells = [line]
        if delimiter:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        add_row(rows, number, cells)
    return rows


def _delimiter(lines: list[str]) -> str | None:
    def mostly(found: list[bool]) -> bool:
        return sum(found) * 2 > len(found)

    for delimiter in "\t;|":
        if mostly([delimiter in line.strip() for line in lines]):
            return delimiter
    # One comma parts two names, and the line reader sees to that.
    if mostly([line.count(",") > 1 and not re.search(r": | - |\(\D", line) for line in lines]):
        return ","
    return None


def read_list(rows: Sequence[Row], *, team_size: int, warnings: list[str]) -> Iterator[SignUp]:
    started = False
    for row in rows:
        cells = [cell for cell in row.cells if cell]
        line = cells[0]
        if len(cells) == 1 and (line.endswith(":") or (not started and is_heading(line))):
            continue
        if len(cells) == 1 and not started and _is_title(line, row.number):
            warnings.append(
                f"Row {row.number}: {quoted(line)} looks like a title, and was skipped."
            )
            continue
        team, people = _read_cells(cells, row.number, team_size)
        if not people:
            continue
        if not started and len(cells) > 1:
            warnings.append(_how_columns_were_read(row.number, team, people))
        started = True
        yield SignUp(row.number, checked_name(team, row.number), people)


def _is_title(line: str, row: int) -> bool:
    if _NUMBERING.match(line) or EMAIL.search(line) or PHONE.search(line):
        return False
    return bool(_TITLE.search(line)) and len(read_people(line, row)) < 2


def _how_columns_were_read(row: int, team: str, people: tuple[Person, ...]) -> str:
    players = " and ".join(quoted(person.name) for person in people)
    reading = f"the team {quoted(team)} with {players}" if team else players
    return (
        f"No headings were found, so row {row} was read as {reading}, and the rest likewise. "
        "If that is wrong, head the columns “Team”, “Player 1” and “Player 2”."
    )


def _read_cells(cells: list[str], row: int, team_size: int) -> tuple[str, tuple[Person, ...]]:
    cells = [cell for cell in cells if any(map(str.isalpha, cell)) or PHONE.fullmatch(cell)]
    if not cells:
        return "", ()
    cells[0] = _NUMBERING.sub("", cells[0])
    names = [cell for cell in cells if not (EMAIL.fullmatch(cell) or PHONE.fullmatch(cell))]
    if len(names) == 1:
        return _read_line("; ".join(cells), row)
    if len(names) > max(team_size, 2) + 1:
        raise RosterError(
            "No headings were found, and there are too many columns to guess. Head them "
            "“Team”, “Player 1” and “Player 2”, or “Name” and “Team” for one person a row.",
            row,
        )
    rest = read_people("; ".join(cells[1:]), row)
    if len(rest) > 1:
        return cells[0], rest
    return "", read_people("; ".join(cells), row)


def _read_line(line: str, row: int) -> tuple[str, tuple[Person, ...]]:
    line = _NOTE.sub("", _MARKS.sub("", line)).rstrip(",;")
    for pattern in _TWO_PARTS:
        if not (match := pattern.fullmatch(line)):
            continue
        before, after = match[1].strip(), match[2].strip()
        if is_blank(after):
            return "", read_people(before, row)
        later = read_people(after, row)
        if len(later) > 1 or (later and ":" in pattern.pattern):
            return _unquoted(before), later
        earlier = read_people(before, row)
        if later and len(earlier) > 1:
            return _unquoted(after), earlier
        if later and not line.endswith(")"):
            return "", earlier + later
    return "", read_people(re.sub(r"^\d{1,5} ", "", line), row)


def _unquoted(team: str) -> str:
    match = re.fullmatch(r'["“]([^"“”]+)["”]|\*([^*]+)\*', team)
    return match[1] or match[2] if match else team
