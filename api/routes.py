"""What every route is built on: reading a request, answering a list, and describing itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.auth import caller
from api.errors import ErrorSerializer
from api.inputs import Body, require_storable
from api.pagination import Pages
from tournaments.players.models import Player

Shape = type[s.Serializer[Any]]
Method = TypeVar("Method", bound=Callable[..., Any])


class Route(APIView):
    pagination_class = Pages
    # A write refuses other query parameters, or a misspelt `dry_run` would be carried out.
    write_parameters: tuple[str, ...] = ()

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        unknown = [name for name in request.query_params if name not in self.write_parameters]
        if unknown and request.method not in SAFE_METHODS:
            raise s.ValidationError({unknown[0][:60]: [_("This route takes no such parameter.")]})

    @property
    def by(self) -> Player:
        return caller(self.request)

    def body(self, shape: Shape = Body) -> Any:
        """The checked body. With no shape, it must be empty."""
        data = self.request.data
        if isinstance(data, QueryDict):
            data = data.dict()
        require_storable(data)
        return _checked(shape, data)

    def query(self, shape: Shape) -> Any:
        return _checked(shape, {k: v for k, v in self.request.query_params.items() if v})

    def page(
        self,
        rows: QuerySet[Any] | Sequence[Any],
        shape: Shape,
        prepare: Callable[[list[Any]], Iterable[Any]] = list,
    ) -> Response:
        """One page of `rows`. `prepare` loads whatever else that page's rows need."""
        pages = Pages()
        shown: Any = pages.paginate_queryset(rows, self.request)  # type: ignore[arg-type]
        return pages.get_paginated_response(shape(prepare(shown), many=True).data)


def operation(
    tag: str,
    summary: str,
    *,
    body: Shape | None = None,
    answer: Any = None,
    status: int = 200,
    query: Shape | None = None,
    also: Mapping[int, Shape | None] | None = None,
) -> Callable[[Method], Method]:
    """A route's entry in the schema. With no `answer`, it is 204. `also` are other successes."""
    answers = {204 if answer is None else status: answer, **(also or {})}
    return extend_schema(
        tags=[tag],
        summary=summary,
        request=body,
        parameters=[query] if query else None,
        responses={str(code): shape for code, shape in answers.items()} | {"4XX": ErrorSerializer},
    )


def _checked(shape: Shape, data: Any) -> Any:
    form = shape(data=data)
    _name_the_choices(form)
    form.is_valid(raise_exception=True)
    return form.validated_data


def _name_the_choices(field: s.Field[Any, Any, Any, Any]) -> None:
    """DRF's refusal of a choice does not say what would do."""
    if isinstance(field, s.ChoiceField):
        choices = ", ".join(str(each) for each in field.choices if each != "")
        field.error_messages["invalid_choice"] = _("Give one of: %s.") % choices
    elif isinstance(field, s.Serializer):
        for inner in field.fields.values():
            _name_the_choices(inner)
    elif isinstance(field, s.ListField) and field.child:
        _name_the_choices(field.child)
