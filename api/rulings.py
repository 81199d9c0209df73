"""An organizer's decisions about one entry: points, requested byes and whom it should not meet."""

from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.inputs import Body, Id, Many, Number
from api.lookups import find_entry
from api.routes import Route, operation
from api.tournament_shapes import points_field
from gameplay.refusals import Invalid, NotFound
from tournaments.events.models import Entry
from tournaments.events.plans import MAX_ROUND
from tournaments.matches import rulings
from tournaments.players.models import NAME_LENGTH

TAG = "entries"


class AdjustmentSerializer(Body):
    stage = s.IntegerField(source="stage.number", read_only=True)
    points = points_field(help_text="Negative to take points away.")
    reason = s.CharField(max_length=NAME_LENGTH, help_text="Shown in the standings.")


class RequestedByeSerializer(Body):
    stage = s.IntegerField(source="stage.number", read_only=True)
    round = s.IntegerField(read_only=True)
    points = Number(min_value=0, max_value=rulings.MAX_POINTS, default=0)


class KeepApartSerializer(Body):
    entries = Many(child=Id(), most=100)


class Adjustments(Route):
    @operation(TAG, "Points given or taken", answer=AdjustmentSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        adjustments = find_entry(request, id).adjustments.select_related("stage")
        return self.page(adjustments, AdjustmentSerializer)

    @operation(
        TAG,
        "Give or take points",
        body=AdjustmentSerializer,
        answer=AdjustmentSerializer,
        status=201,
    )
    def post(self, request: Request, id: int) -> Response:
        entry = find_entry(request, id, to_organize=True)
        made = rulings.adjust_points(entry=entry, by=self.by, **self.body(AdjustmentSerializer))
        return Response(AdjustmentSerializer(made).data, 201)


class ByeRequests(Route):
    @operation(TAG, "Requested byes", answer=RequestedByeSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        asked = find_entry(request, id, to_organize=True).bye_requests.select_related("stage")
        return self.page(asked.order_by("stage__number", "round"), RequestedByeSerializer)


class OneByeRequest(Route):
    @operation(TAG, "Sit out a Swiss round", body=RequestedByeSerializer)
    def put(self, request: Request, id: int, round: int) -> Response:
        entry = find_entry(request, id, to_organize=True)
        return self._request(entry, round, self.body(RequestedByeSerializer)["points"])

    @operation(TAG, "Play that round after all")
    def delete(self, request: Request, id: int, round: int) -> Response:
        return self._request(find_entry(request, id, to_organize=True), round, None)

    def _request(self, entry: Entry, number: int, points: float | None) -> Response:
        if not 1 <= number <= MAX_ROUND:
            raise NotFound(_("There is no such round."))
        rulings.request_bye(entry=entry, round_number=number, points=points, by=self.by)
        return Response(status=204)


class KeepApart(Route):
    @operation(TAG, "The entries that this one should not meet", answer=KeepApartSerializer)
    def get(self, request: Request, id: int) -> Response:
        return Response(_kept_apart(find_entry(request, id, to_organize=True)))

    @operation(TAG, "Keep entries apart", body=KeepApartSerializer, answer=KeepApartSerializer)
    def put(self, request: Request, id: int) -> Response:
        """A Swiss pairs them only if it cannot help it."""
        entry = find_entry(request, id, to_organize=True)
        wanted = set(self.body(KeepApartSerializer)["entries"])
        others = list(entry.tournament.entries.filter(pk__in=wanted))
        if missing := wanted - {other.pk for other in others}:
            sentence = _("Entry %d is not in this tournament.") % min(missing)
            raise Invalid(sentence, fields={"entries": sentence})
        rulings.keep_apart(entry=entry, others=others, by=self.by)
        return Response(_kept_apart(entry))


def _kept_apart(entry: Entry) -> dict[str, Any]:
    return {"entries": sorted(entry.keep_apart.values_list("pk", flat=True))}


urlpatterns = [
    path("entries/<int:id>/adjustments/", Adjustments.as_view(), name="adjustments"),
    path("entries/<int:id>/byes/", ByeRequests.as_view(), name="byes"),
    path("entries/<int:id>/byes/<int:round>/", OneByeRequest.as_view(), name="bye"),
    path("entries/<int:id>/keep-apart/", KeepApart.as_view(), name="keep-apart"),
]
