"""The OpenAPI schema, and the page that draws it."""

from functools import cache
from typing import Any

from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularSwaggerSplitView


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
