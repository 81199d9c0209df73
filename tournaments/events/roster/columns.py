"""What a column holds, told from its heading."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from .model import MAX_NAME_LENGTH, RosterError, Row, quoted

HEADING_SEARCH_ROWS = 50


class Field(Enum):
    TEAM = auto()
    SEED = auto()
    STATUS = auto()
    PLAYERS = auto()
    NAME = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    EMAIL = auto()
    PHONE = auto()
    BOT = auto()


@dataclass(frozen=True, slots=True)
class Column:
    """A field, and for a person's field which player of the row it is about, from 1."""

    field: Field
    player: int = 0


@dataclass(frozen=True, slots=True)
class Headings:
    row: Row
    columns: dict[Column, int]


_NAMING = {Field.PLAYERS, Field.NAME, Field.FIRST_NAME}
# The fields that are about the whole row, and not one of its players.
OF_THE_ROW = (Field.TEAM, Field.PLAYERS, Field.SEED, Field.STATUS)
_FILLER = re.compile(
    r"\b(?:what|who|is|are|please|enter|your|the|of|s|full|and|attendee|optional|required)\b"
)
_PERSON = r"(?:player|member|person|participant|entrant|competitor)"
_ORDINALS = {"first": 1, "1st": 1, "one": 1, "a": 1, "second": 2, "2nd": 2, "two": 2, "b": 2}
_NUMBERED = re.compile(
    rf"\b(?:team )?(?:(first|1st|second|2nd) {_PERSON}"
    rf"|(?:{_PERSON}|partner|teammate|p) (one|two|a|b|[1-4]))\b|(?<=[a-z] )([1-4])$"
)
_PARTNER = re.compile(r"\b(?:partner|team ?mate)s?\b")
_CAPTAIN = re.compile(r"\b(?:team )?captain\b")
_ANYONE = re.compile(rf"\b{_PERSON}\b")
# The whole heading must match, so that "Emergency phone" and "Team colour" are left alone.
_FIELDS = {
    Field.TEAM: r"(?:name )?(?:team|pair|partnership)s?(?: ?names?)?|entry name",
    Field.SEED: r"seed(?:ing)?(?: number)?",
    Field.STATUS: r"(?:order |ticket |registration )?status",
    Field.PLAYERS: r"(?:team )?(?:players|members|participants|names)(?: names?)?",
    Field.NAME: r"name|first last names?",
    Field.FIRST_NAME: r"(?:first|given|fore) ?name|first|name first",
    Field.LAST_NAME: r"(?:last|family|sur) ?name|last|name last",
    Field.EMAIL: r"(?:contact )?(?:e ?)?mail(?: address)?",
    Field.PHONE: r"(?:contact )?(?:(?:cell|mobile|tele) ?)?(?:phone|cell|mobile|tel)"
    r"(?: number| no)?|contact number",
    Field.BOT: r"bot(?: level)?",
}
_FIELD_PATTERNS = {field: re.compile(pattern) for field, pattern in _FIELDS.items()}


def find_headings(rows: Sequence[Row]) -> Headings | None:
    """The row near the top that names most columns; titles and notes may come before it."""
    found = [Headings(row, _columns(row)) for row in rows[:HEADING_SEARCH_ROWS]]
    usable = [
        headings
        for headings in found
        if any(column.field in _NAMING or column.field is Field.TEAM for column in headings.columns)
        and (len(headings.columns) > 1 or _is_lone_heading(headings, rows[:HEADING_SEARCH_ROWS]))
    ]
    return max(usable, key=lambda headings: len(headings.columns), default=None)


def names_players(columns: Iterable[Column]) -> bool:
    return any(column.field in _NAMING for column in columns)


def require_players(headings: Headings) -> None:
    """Refuse headings that name nobody, or that leave it unclear which column does."""
    if not names_players(headings.columns):
        raise RosterError(
            "No column holds the players' names. Head them “Player 1” and “Player 2”, or “Name”.",
            headings.row.number,
        )
    for index, heading in enumerate(headings.row.cells):
        column = _column(heading)
        if column and column.player and column.field is Field.NAME:
            first = headings.columns[column]
            if first != index:
                raise RosterError(
                    f"{quoted(headings.row.cells[first])} and {quoted(heading)} both name "
                    f"player {column.player}. Rename or remove one of the two columns.",
                    headings.row.number,
                )


def _is_lone_heading(headings: Headings, rows: Sequence[Row]) -> bool:
    """Whether a row with one known word heads a table, and is not a title or a team's name."""
    width = sum(map(bool, headings.row.cells))
    above = (row for row in rows if row.number < headings.row.number)
    return width > 1 and all(sum(map(bool, row.cells)) < width for row in above)


def is_heading(text: str) -> bool:
    return _column(text) is not None


def _columns(row: Row) -> dict[Column, int]:
    read = [(index, column) for index, cell in enumerate(row.cells) if (column := _column(cell))]
    columns: dict[Column, int] = {}
    for index, column in read:
        if column.player or column.field in OF_THE_ROW:
            columns.setdefault(column, index)
    # A heading that names no player ("Email") is player 1's, and then player 2's if it comes again.
    for index, column in read:
        if column.player or column.field in OF_THE_ROW:
            continue
        if column.field is Field.NAME and _first_player_is_named_apart(read):
            columns.setdefault(Column(Field.TEAM), index)
        else:
            repeated = sum(other == column for _, other in read) > 1
            player = _next_owner(column.field, columns) if repeated else 1
            columns.setdefault(Column(column.field, player), index)
    return columns


def _first_player_is_named_apart(read: list[tuple[int, Column]]) -> bool:
    return any(column in (Column(Field.NAME, 1), Column(Field.PLAYERS)) for _, column in read)


def _next_owner(field: Field, columns: dict[Column, int]) -> int:
    """Whose column this is, when the same heading is there once for each player."""
    named = {column.player for column in columns if column.field in _NAMING}
    player = 1
    while Column(field, player) in columns and (field in _NAMING or player + 1 in named):
        player += 1
    return player


def _column(heading: str) -> Column | None:
    if not heading or len(heading) > 2 * MAX_NAME_LENGTH:
        return None
    # Brackets may hold the meaning, as in "Name (First)", or only a hint, as in "Team (if any)".
    return _read_words(_words(heading)) or _read_words(_words(re.sub(r"\(.*?\)", "", heading)))


def _words(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)", " ", heading).casefold()
    spaced = re.sub(r"#(?! ?\d)", " number ", spaced)
    return " ".join(_FILLER.sub(" ", re.sub(r"[\W_]+", " ", spaced)).split())


def _read_words(words: str) -> Column | None:
    player = 0
    if match := _NUMBERED.search(words):
        ordinal = match[1] or match[2] or match[3]
        player = _ORDINALS.get(ordinal) or int(ordinal)
    elif match := _PARTNER.search(words):
        player = 2
    elif match := _CAPTAIN.search(words):
        player = 1
    else:
        match = _ANYONE.search(words)
    if match:
        words = " ".join(words.replace(match[0], " ", 1).split()) or "name"
    for field, pattern in _FIELD_PATTERNS.items():
        if pattern.fullmatch(words):
            return None if field in OF_THE_ROW and player else Column(field, player)
    return None
