"""Rosters as organizers bring them, read into entries. Nothing here imports Django.

`reader` leads a file through the steps: `encoding`, `delimited` and `workbook` make rows of it,
`columns` and `table` (or `pasted`, with no headings) make sign-ups of the rows, and `teams` makes
entries of the sign-ups. `layout` stands in for `columns` when the organizer assigns them. `export`
writes tables that spreadsheets, and this reader, open safely.
"""

from .layout import ROLES, Glance, Layout
from .model import MAX_BYTES, Person, Roster, RosterEntry, RosterError
from .reader import read_glance, read_roster

__all__ = [
    "MAX_BYTES",
    "ROLES",
    "Glance",
    "Layout",
    "Person",
    "Roster",
    "RosterEntry",
    "RosterError",
    "read_glance",
    "read_roster",
]
