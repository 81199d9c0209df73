"""Saying what each column of a roster holds."""

from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _

from tournaments.events.roster import ROLES, Glance, Layout


@dataclass(frozen=True)
class ShownColumn:
    heading: str
    examples: list[str]
    role: str


def shown_columns(glance: Glance) -> list[ShownColumn]:
    layout, shown = glance.layout, []
    for index, role in enumerate(layout.columns):
        cells = [row[index] for row in glance.cells]
        heading = cells.pop(0) if cells and layout.heading_row else ""
        shown.append(
            ShownColumn(heading or _("Column %d") % (index + 1), [*filter(None, cells)], role)
        )
    return shown


def role_choices(glance: Glance) -> list[tuple[str, str]]:
    """For two players, or for as many as the file was found to have."""
    labels = {
        "team": _("Team name"),
        "players": _("All the players"),
        "seed": _("Seed"),
        "status": _("Status"),
        "name": _("Player %d: name"),
        "first_name": _("Player %d: first name"),
        "last_name": _("Player %d: last name"),
        "email": _("Player %d: email"),
        "phone": _("Player %d: phone"),
        "bot": _("Player %d: bot level"),
    }
    choices = [("", _("Ignore"))]
    for role, column in ROLES.items():
        label = labels[column.field.name.lower()]
        if column.player <= 2 or role in glance.layout.columns:
            choices.append((role, label % column.player if column.player else label))
    return choices


def posted_layout(posted: QueryDict) -> Layout:
    row = posted.get("heading_row", "")
    return Layout(tuple(posted.getlist("column")), int(row[:6]) if row.isdecimal() else 0)
