"""Strict reading of what callers send: nothing unknown, unbounded or unstorable gets through."""

import math
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

MAX_ID = 2**63 - 1
_DEEPEST = 12
_UNKNOWN_NAMED = 20
_YEARS = range(2000, 2200)
# JSON can carry these, but neither UTF-8 nor PostgreSQL can.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class Body(s.Serializer[Any]):
    """Refuses a field that it does not know. Read-only ones pass, so an answer can be sent back."""

    # For the schema, where it is also an answer: the fields that an answer may lack.
    left_out: tuple[str, ...] = ()

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, Mapping):
            sentence = _("Give a JSON object. Its fields are: %s.") % self._known()
            raise s.ValidationError({"non_field_errors": [sentence]})
        if unknown := [name[:60] for name in data if name not in self.fields]:
            sentence = _("There is no such field. The fields are: %s.") % self._known()
            raise s.ValidationError({name or '""': [sentence] for name in unknown[:_UNKNOWN_NAMED]})
        return super().to_internal_value(data)

    def _known(self) -> str:
        return ", ".join(name for name, f in self.fields.items() if not f.read_only) or _("none")


class Id(s.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=MAX_ID, **options)


class Number(s.FloatField):
    def to_internal_value(self, data: Any) -> float:
        number = super().to_internal_value(data)
        if isinstance(data, bool) or not math.isfinite(number):
            self.fail("invalid")
        return number


class Many(s.ListField):
    """A list whose length is checked before its items are."""

    def __init__(self, *, child: s.Field[Any, Any, Any, Any], most: int, **options: Any) -> None:
        super().__init__(child=child, max_length=most, **options)
        self.most = most

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list) and len(data) > self.most:
            self.fail("max_length", max_length=self.most)
        return super().to_internal_value(data)


class Moment(s.DateTimeField):
    """A time with its offset. Without one it would silently be taken for UTC."""

    def __init__(self, **options: Any) -> None:
        super().__init__(default_timezone=UTC, **options)

    def enforce_timezone(self, value: datetime) -> datetime:
        if value.tzinfo is None:
            raise s.ValidationError(_("Give an offset, as in 2027-03-02T19:00:00-05:00."))
        return super().enforce_timezone(value)

    def to_internal_value(self, value: Any) -> datetime:
        moment = super().to_internal_value(value)
        if moment.year not in _YEARS:
            raise s.ValidationError(_("The year must be from 2000 to 2199."))
        return moment


def require_storable(json: object, depth: int = 0) -> None:
    """Parts of a body, such as a rule set, pass through unread, so all of it is looked over."""
    if depth > _DEEPEST:
        raise s.ValidationError(_("The JSON is nested too deeply."))
    if isinstance(json, str) and _UNSTORABLE.search(json):
        raise s.ValidationError(_("Text cannot hold a null or half of a surrogate pair."))
    if isinstance(json, float) and not math.isfinite(json):
        raise s.ValidationError(_("A number is too large."))
    if isinstance(json, dict | list):
        for part in (*json, *json.values()) if isinstance(json, dict) else json:
            require_storable(part, depth + 1)
