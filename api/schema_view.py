"""The OpenAPI schema, and the page that draws it."""

from functools import cache
from typing import Any

from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe
from drf_spectacular.extensions import OpenApiSerializerExtension, OpenApiSerializerFieldExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularSwaggerSplitView


class WallTime(OpenApiSerializerFieldExtension):
    """OpenAPI's own format for a time requires seconds and an offset."""

    target_class = "rest_framework.fields.TimeField"
    match_subclasses = True

    def map_serializer_field(self, auto_schema: Any, direction: str) -> dict[str, str]:
        return {"type": "string", "pattern": "^([01][0-9]|2[0-3]):[0-5][0-9]$", "example": "19:00"}


class AnsweredBody(OpenApiSerializerExtension):
    """A field that a request may leave out is still in the answer, unless it is `left_out`."""

    target_class = "api.inputs.Body"
    match_subclasses = True

    def map_serializer(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        mapped: dict[str, Any] = auto_schema._map_serializer(
            self.target, direction, bypass_extensions=True
        )
        if direction == "response":
            mapped["required"] = sorted(mapped["properties"].keys() - set(self.target.left_out))
        if not mapped.get("required"):
            mapped.pop("required", None)
        return mapped


@cache
def _generated() -> dict[str, Any]:
    """It takes seconds, and only a new release changes it."""
    return dict(SchemaGenerator().get_schema(public=True))


@require_safe
def schema(request: HttpRequest) -> JsonResponse:
    return JsonResponse(_generated(), content_type="application/vnd.oai.openapi+json")


# Swagger UI sets styles inline.
docs = csp_update({"style-src": [SELF, UNSAFE_INLINE]})(
    SpectacularSwaggerSplitView.as_view(url_name="api-schema")
)
