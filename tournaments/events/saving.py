"""Saving something that has a short name of its own: a tournament, a league or a ladder."""

from collections.abc import Mapping
from itertools import chain, count
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Model
from django.utils.text import slugify
from django.utils.translation import gettext as _

from gameplay.refusals import Invalid


def free_slug(model: type[Model], name: str) -> str:
    stem = slugify(name)[:44].strip("-") or str(model._meta.model_name)
    others = model._default_manager.filter(slug__startswith=stem)
    taken = set(others.values_list("slug", flat=True))
    numbered = (f"{stem}-{number}" for number in count(2))
    return next(slug for slug in chain([stem], numbered) if slug not in taken)


def changes_to(row: Model, settings: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if getattr(row, name) != value}


def save_changes(row: Model, changes: Mapping[str, Any]) -> None:
    """Refuses a value that its field does not allow, and a short name that is taken."""
    for name, value in changes.items():
        setattr(row, name, value)
    try:
        row.clean_fields()
        with transaction.atomic():
            row.save()
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        raise Invalid(f"{name}: {messages[0]}", fields=error.message_dict) from error
    except IntegrityError as error:
        facts = {"kind": row._meta.verbose_name, "slug": changes.get("slug")}
        sentence = _("Another %(kind)s already has the short name “%(slug)s”.") % facts
        raise Invalid(sentence, fields={"slug": sentence}) from error
