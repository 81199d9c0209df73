"""Columns as the organizer assigns them, when the headings mislead or are not understood."""

from collections.abc import Sequence
from dataclasses import dataclass

from .columns import OF_THE_ROW, Column, Field, Headings, find_headings, names_players
from .model import RosterError, Row, quoted

MOST_PLAYERS = 4
ROWS_SHOWN = 4

# What a column can be said to hold, such as "team" or "email_2".
ROLES = {field.name.lower(): Column(field) for field in OF_THE_ROW} | {
    f"{field.name.lower()}_{player}": Column(field, player)
    for player in range(1, MOST_PLAYERS + 1)
    for field in Field
    if field not in OF_THE_ROW
}


@dataclass(frozen=True, slots=True)
class Layout:
    """Each column's role from the left, or "" to ignore it. `heading_row` is 0 if there is none."""

    columns: tuple[str, ...]
    heading_row: int = 1


@dataclass(frozen=True, slots=True)
class Glance:
    """The top of a table, from its headings down, and how it is read."""

    layout: Layout
    cells: tuple[tuple[str, ...], ...]


def glance_at(rows: Sequence[Row], chosen: Layout | None) -> Glance:
    width = _width(rows)
    if chosen:
        layout = Layout((*chosen.columns, *[""] * width)[:width], chosen.heading_row)
    elif headings := find_headings(rows):
        roles = {headings.columns.get(column): role for role, column in ROLES.items()}
        layout = Layout(tuple(roles.get(index, "") for index in range(width)), headings.row.number)
    else:
        layout = Layout(("",) * width, rows[0].number if rows else 0)
    shown = [row for row in rows if row.number >= layout.heading_row][:ROWS_SHOWN]
    return Glance(layout, tuple(_padded(row, width).cells for row in shown))


def assigned_headings(rows: Sequence[Row], layout: Layout) -> Headings:
    width = _width(rows)
    columns: dict[Column, int] = {}
    for index, role in enumerate(layout.columns):
        if not role:
            continue
        if role not in ROLES:
            raise RosterError(f"A column cannot hold {quoted(role)}. Use {', '.join(ROLES)}.")
        if index >= width:
            raise RosterError(f"Column {index + 1} is assigned, but the table has only {width}.")
        if (first := columns.setdefault(ROLES[role], index)) != index:
            raise RosterError(f"Columns {first + 1} and {index + 1} are given the same meaning.")
    if not names_players(columns):
        raise RosterError("Choose the column that holds the players' names.")
    blank = _padded(Row(layout.heading_row, ()), width)
    heading = next((row for row in rows if row.number == layout.heading_row), blank)
    return Headings(_padded(heading, max(columns.values()) + 1), columns)


def _width(rows: Sequence[Row]) -> int:
    return max((len(row.cells) for row in rows), default=0)


def _padded(row: Row, width: int) -> Row:
    return Row(row.number, row.cells + ("",) * (width - len(row.cells)))
