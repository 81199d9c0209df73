"""Every error as `{"code", "detail", "fields"}`."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.http import Http404, HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, serializers, views
from rest_framework.response import Response
from rest_framework.settings import api_settings

from gameplay.refusals import Refusal


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        # Declared as an attribute, this would hide the serializer's own `fields`.
        return {**super().get_fields(), "fields": serializers.DictField()}


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        fields = {k: [v] if isinstance(v, str) else v for k, v in error.fields.items()}
        return Response(error_body(error.code, error.detail, fields) | error.extra, error.status)
    if isinstance(error, Http404):
        error = exceptions.NotFound(_("There is nothing at this address that you may see."))
    response = views.exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, exceptions.ValidationError):
        response.data = _invalid_body(error)
    else:
        detail = response.data["detail"]
        response.data = error_body(detail.code, str(detail))
    return response


def error_body(code: str, detail: str, fields: Mapping[str, Any] | None = None) -> dict[str, Any]:
    return {"code": code, "detail": detail, "fields": fields or {}}


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    detail = _("There is no such route. Most end with a slash; /api/docs/ lists them.")
    return JsonResponse(error_body("not_found", detail), status=404)


def _invalid_body(error: exceptions.ValidationError) -> dict[str, Any]:
    messages = list(_messages(error.detail, ""))
    fields: dict[str, list[str]] = {}
    for path, message in messages:
        if path:
            fields.setdefault(path, []).append(message)
    path, message = messages[0]
    return error_body("invalid", f"{path}: {message}" if path else message, fields)


def _messages(detail: object, path: str) -> Iterator[tuple[str, str]]:
    """Nested errors as (dotted path, message)."""
    if not isinstance(detail, dict | list):
        yield path, str(detail)
        return
    for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        is_message = isinstance(detail, list) and isinstance(inner, str)
        here = is_message or key == api_settings.NON_FIELD_ERRORS_KEY
        yield from _messages(inner, path if here else f"{path}.{key}".lstrip("."))
