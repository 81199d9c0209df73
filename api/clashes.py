"""Players who are due in two events at once: a list, and warnings on the writes that cause it."""

from functools import cache

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.inputs import Moment
from api.lookups import find_tournament
from api.routes import Route, Shape, operation
from tournaments.events.models import Tournament
from tournaments.matches.clashes import Clash, clashes_in
from tournaments.players.models import Player

MOST_WARNINGS = 20


class ClashSerializer(s.Serializer[Clash]):
    player = s.IntegerField(source="player.pk")
    at = Moment(help_text="When they are due in this tournament.")
    other = s.CharField(source="other.slug", allow_null=True, help_text="Null if it is hidden.")
    text = s.CharField(source="__str__")


@cache
def with_warnings(shape: Shape) -> Shape:
    """For the schema of an answer that has been through `warned`."""
    field = s.ListField(
        child=s.CharField(), required=False, help_text="Left out if there are none."
    )
    return type(f"Warned{shape.__name__}", (shape,), {"warnings": field, "left_out": ("warnings",)})


def warned(answer: Response, tournament: Tournament, by: Player) -> Response:
    if clashes := clashes_in(tournament, by):
        answer.data["warnings"] = [str(clash) for clash in clashes[:MOST_WARNINGS]]
    return answer


class Clashes(Route):
    @operation(
        "tournaments", "Players due in two events at once", answer=ClashSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        """For organizers."""
        tournament = find_tournament(request, slug, to_organize=True)
        return self.page(clashes_in(tournament, self.by), ClashSerializer)


urlpatterns = [path("tournaments/<slug:slug>/clashes/", Clashes.as_view(), name="clashes")]
