"""What saving a schedule, a ladder and a series have in common."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import Any, NoReturn, TypeVar

from django.utils.translation import gettext as _

from gameplay.refusals import Invalid, NotFound
from tournaments.circuit.models.named import Named
from tournaments.events.saving import changes_to, free_slug, save_changes
from tournaments.players.club_log import log_change
from tournaments.players.clubs import require_organizer
from tournaments.players.models import Player
from tournaments.players.names import clean_name
from tournaments.players.wall_clock import YEARS

Row = TypeVar("Row", bound=Named)

NAMING = ("name", "slug", "description", "time_zone")


def refuse(field: str, sentence: str) -> NoReturn:
    raise Invalid(sentence, fields={field: sentence})


def lock(model: type[Row], pk: int) -> Row:
    """The row as it is now. Take this before any tournament's lock."""
    found = model._default_manager.select_for_update(no_key=True).filter(pk=pk).first()
    if found is None:
        raise NotFound(_("That %s has been deleted.") % model._meta.verbose_name)
    return found


def lock_to_organize(row: Row, by: Player) -> Row:
    require_organizer(by, row.club_id)
    return lock(type(row), row.pk)


def save_settings(
    row: Named, settings: Mapping[str, Any], known: Collection[str], by: Player
) -> list[str]:
    """Check, save and log them. Gives the names of those that changed."""
    if unknown := settings.keys() - set(known):
        raise TypeError(f"Not settings of a {row._meta.model_name}: {sorted(unknown)}")
    settings, is_new = dict(settings), row.pk is None
    if "name" in settings:
        settings["name"] = clean_name(settings["name"])
    if not settings.get("slug"):
        settings["slug"] = row.slug or free_slug(type(row), settings["name"])
    changed = changes_to(row, settings)
    save_changes(row, changed)
    facts = {"kind": row._meta.verbose_name, "name": row.name}
    if is_new:
        log_change(row.club_id, by, _("Created the %(kind)s %(name)s.") % facts)
    elif changed:
        facts["what"] = ", ".join(changed).replace("_", " ")
        log_change(row.club_id, by, _("Changed the %(kind)s %(name)s: %(what)s.") % facts)
    return list(changed)


def delete_row(row: Named, by: Player) -> None:
    facts = {"kind": row._meta.verbose_name, "name": row.name}
    log_change(row.club_id, by, _("Deleted the %(kind)s %(name)s.") % facts)
    row.delete()


def check_days(first_day: date | None, last_day: date | None) -> None:
    for field, day in (("first_day", first_day), ("last_day", last_day)):
        if day and day.year not in YEARS:
            refuse(field, _("The year must be from 2000 to 2199."))
    if first_day and last_day and last_day < first_day:
        refuse("last_day", _("The last day cannot come before the first."))
