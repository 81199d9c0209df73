"""What saving a schedule, a ladder and a series have in common."""

from collections.abc import Collection, Mapping
from datetime import date
from itertools import chain, count
from typing import Any, NoReturn, TypeVar

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from gameplay.refusals import Invalid, NotFound
from tournaments.circuit.models.named import Named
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
        settings["slug"] = row.slug or _free_slug(row, settings["name"])
    changed = [name for name, value in settings.items() if getattr(row, name) != value]
    for name in changed:
        setattr(row, name, settings[name])
    facts = {"kind": row._meta.verbose_name, "name": row.name, "slug": row.slug}
    try:
        row.clean_fields()
        with transaction.atomic():
            row.save()
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        raise Invalid(f"{name}: {messages[0]}", fields=error.message_dict) from error
    except IntegrityError:
        refuse("slug", _("Another %(kind)s already has the short name “%(slug)s”.") % facts)
    if is_new:
        log_change(row.club_id, by, _("Created the %(kind)s %(name)s.") % facts)
    elif changed:
        facts["what"] = ", ".join(changed).replace("_", " ")
        log_change(row.club_id, by, _("Changed the %(kind)s %(name)s: %(what)s.") % facts)
    return changed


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


def _free_slug(row: Named, name: str) -> str:
    stem = slugify(name)[:44].strip("-") or str(row._meta.model_name)
    others = type(row)._default_manager.filter(slug__startswith=stem)
    taken = set(others.values_list("slug", flat=True))
    return next(s for s in chain([stem], (f"{stem}-{n}" for n in count(2))) if s not in taken)
