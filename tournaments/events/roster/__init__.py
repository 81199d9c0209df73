"""Rosters as organizers bring them, read into entries. Nothing here imports Django.

`reader` leads a file through the steps: `encoding`, `delimited` and `workbook` make rows of it,
`columns` and `table` (or `pasted`, with no headings) make sign-ups of the rows, and `teams` makes
entries of the sign-ups. `export` writes tables that spreadsheets, and this reader, open safely.
"""

from .model import MAX_BYTES, Person, Roster, RosterEntry, RosterError
from .reader import read_roster

__all__ = ["MAX_BYTES", "Person", "Roster", "RosterEntry", "RosterError", "read_roster"]
