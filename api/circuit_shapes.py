"""What the routes of schedules, ladders and series share."""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework import serializers as s
from rest_framework.request import Request

from api.auth import caller
from api.inputs import Body
from tournaments.circuit.saving import Row, refuse
from tournaments.players.clubs import require_organizer
from tournaments.players.models import NAME_LENGTH, Club

Found = TypeVar("Found", bound=Model)


class NamedSerializer(Body):
    club = s.SlugField(source="club.slug", max_length=50)
    slug = s.SlugField(max_length=50, required=False)
    name = s.CharField(max_length=NAME_LENGTH)
    description = s.CharField(required=False, allow_blank=True, max_length=10_000)
    time_zone = s.CharField(required=False, max_length=64)


class NamedChanges(Body):
    """Goes first among the bases of a serializer for changes."""

    club = s.SlugField(source="club.slug", read_only=True)
    name = s.CharField(max_length=NAME_LENGTH, required=False)


class ClubFilter(s.Serializer[Any]):
    club = s.SlugField(source="club__slug", required=False)


class SlugOf(s.SlugField):
    """Takes a slug, and answers with that of a row."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=50, **options)

    def to_representation(self, value: Any) -> str:
        return str(value.slug)


def find(model: type[Row], request: Request, slug: str, *, to_organize: bool = False) -> Row:
    found = get_object_or_404(model._default_manager.select_related("club"), slug=slug)
    if to_organize:
        require_organizer(caller(request), found.club_id)
    return found


def own_club(request: Request, settings: dict[str, Any]) -> Club:
    """Takes `club` out of a body."""
    club = by_slug(Club.objects.all(), settings.pop("club")["slug"], "club")
    require_organizer(caller(request), club.pk)
    return club


def by_slug(rows: QuerySet[Found], slug: str, field: str) -> Found:
    found = rows.filter(slug=slug).first()
    if found is None:
        facts = {"kind": rows.model._meta.verbose_name, "slug": slug}
        refuse(field, _("There is no %(kind)s “%(slug)s” here.") % facts)
    return found


def with_rows(settings: dict[str, Any], club: Club, **models: type[Model]) -> dict[str, Any]:
    """The settings, with the club's rows in place of the slugs in these fields."""
    return settings | {
        field: by_slug(model._default_manager.filter(club=club), settings[field], field)
        for field, model in models.items()
        if settings.get(field)
    }
