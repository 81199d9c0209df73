"""Sign-ups from the rows under a table's headings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tournaments.players.name_keys import name_key

from .cells import is_blank
from .columns import Column, Field, Headings
from .model import Person, RosterError, Row, SignUp, quoted
from .people import checked_name, read_email, read_people, read_phone

_CANCELLED = re.compile(r"(?:fully )?refunded|(?:cancell?ed|deleted|declined|not attending)\b.*")
_NO_TEAM_NAME = re.compile(r"[-–—?.]+|n/a|tb[acd]|none(?: yet)?|no (?:team )?name(?: yet)?")
_OUT_OF_PLAY = {"withdrawn", "disqualified", "waitlisted", "absent"}
_TOTAL = re.compile(r"(?:grand |sub)?totals?\b[\W\d]*(?:teams|players|rows)?", re.IGNORECASE)
_JOINED = re.compile(r" (?:&|\+|/|and) ", re.IGNORECASE)


def read_table(rows: Sequence[Row], headings: Headings, warnings: list[str]) -> Iterator[SignUp]:
    repeated = [name_key(cell) for cell in headings.row.cells if cell]
    for row in rows:
        filled = [name_key(cell) for cell in row.cells if cell]
        if row.number <= headings.row.number or filled == repeated:
            continue
        if sign_up := _Record(row, headings, warnings).sign_up():
            yield sign_up


class _Record:
    """One row, read by column."""

    def __init__(self, row: Row, headings: Headings, warnings: list[str]) -> None:
        self.row = row
        self.headings = headings
        self.warnings = warnings

    def cell(self, field: Field, player: int = 0) -> str:
        index = self.headings.columns.get(Column(field, player))
        return self.row.cells[index] if index is not None and index < len(self.row.cells) else ""

    def warn(self, sentence: str) -> None:
        self.warnings.append(f"Row {self.row.number}: {sentence}")

    def sign_up(self) -> SignUp | None:
        filled = [cell for cell in self.row.cells if cell]
        if _TOTAL.fullmatch(filled[0]) and not any(map(str.isalpha, "".join(filled[1:]))):
            return None
        if any(self.row.cells[len(self.headings.row.cells) :]):
            raise RosterError(
                "There are more cells than headings. Put quotation marks around a name that has "
                "a comma in it, or give the last column a heading.",
                self.row.number,
            )
        status = self.cell(Field.STATUS).casefold()
        if _CANCELLED.fullmatch(status):
            self.warn(f"this sign-up is marked {status[:40]}, and was left out.")
            return None
        team, people = checked_name(self.cell(Field.TEAM), self.row.number), self.people()
        if not people:
            if any(map(str.isalpha, "".join(filled))):
                self.warn(f"{quoted(team or filled[0])} has no players, and was left out.")
            return None
        if status in _OUT_OF_PLAY:
            self.warn(f"{quoted(team or people[0].name)} is marked {status}, but is included.")
        # "Solo" or "Unknown" is a name that a whole team may choose.
        if _NO_TEAM_NAME.fullmatch(team.casefold()) or (len(people) == 1 and is_blank(team)):
            team = ""
        return SignUp(self.row.number, team, people, self.seed())

    def people(self) -> tuple[Person, ...]:
        places = sorted({column.player for column in self.headings.columns} - {0})
        together = self.cell(Field.PLAYERS)
        if not together and places == [1] and _JOINED.search(self.cell(Field.NAME, 1)):
            together = self.cell(Field.NAME, 1)
        if together:
            people = read_people(together, self.row.number)
            lines = self.row.lines.get(self.headings.columns.get(Column(Field.PLAYERS), -1))
            if lines and len(people) < 2:
                # A form's long answer, with a name on each line.
                people = read_people("; ".join(lines), self.row.number)
            return tuple(self.with_contacts(one, place) for place, one in enumerate(people, 1))
        return tuple(person for place in places if (person := self.person(place)))

    def person(self, place: int) -> Person | None:
        name, first, last = (
            self.cell(field, place) for field in (Field.NAME, Field.FIRST_NAME, Field.LAST_NAME)
        )
        # Beside a "Surname" column, "Name" holds only the first name.
        if not name or (last and not first and last not in name):
            name = " ".join(part for part in (first or name, last) if not is_blank(part))
        bot = self.cell(Field.BOT, place).casefold()
        if not is_blank(bot):
            name = name or f"{bot.capitalize()} bot"
            return Person(checked_name(name, self.row.number), bot=bot)
        if is_blank(name):
            if not is_blank(email := self.cell(Field.EMAIL, place)):
                self.warn(f"{quoted(email)} has no name beside it, and was left out.")
            return None
        return self.with_contacts(Person(checked_name(name, self.row.number)), place)

    def with_contacts(self, person: Person, place: int) -> Person:
        email = read_email(self.cell(Field.EMAIL, place), self.row.number, self.warnings)
        phone = read_phone(self.cell(Field.PHONE, place), self.row.number, self.warnings)
        return replace(person, email=email or person.email, phone=phone or person.phone)

    def seed(self) -> int | None:
        text = self.cell(Field.SEED)
        if is_blank(text):
            return None
        match = re.fullmatch(r"#?([0-9]{1,5})(?:[.,]0{0,2})?", text)
        if not match or not 1 <= int(match[1]) <= 10_000:
            raise RosterError(
                f"The seed {quoted(text)} is not a whole number from 1 to 10,000.", self.row.number
            )
        return int(match[1])
