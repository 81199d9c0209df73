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
    code = serializers.CharField(help_text="For a program to act on.")
    detail = serializers.CharField(help_text="A sentence to show.")
    affected = serializers.ListField(
        child=serializers.IntegerField(),
        required=False,
        help_text="The ids of the later matches that a correction would change.",
    )
    missing_nights = serializers.IntegerField(required=False, help_text="With `does_not_fit`.")
    ended = serializers.DictField(
        required=False, help_text="Where a scorecard's game ended, if hands were written after it."
    )
    table = serializers.DictField(
        required=False, allow_null=True, help_text="The top of a roster that could not be read."
    )

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        # Declared as an attribute, this would hide the serializer's own `fields`.
        faults = serializers.DictField(
            child=serializers.ListField(child=serializers.CharField()),
            help_text="Sentences by dotted name, such as `stages.0.format`.",
        )
        return {**super().get_fields(), "fields": faults}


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
        response.data = error_body(detail.code, _advice(error, context["view"]) or str(detail))
    return response


def _advice(error: Exception, view: views.APIView) -> str | None:
    """Where DRF's own sentence does not say what to send instead."""
    if isinstance(error, exceptions.NotAuthenticated):
        return _("This needs the header “Authorization: Token KEY”.")
    if isinstance(error, exceptions.MethodNotAllowed):
        methods = [each for each in view.allowed_methods if each not in ("HEAD", "OPTIONS")]
        return _("This route takes only %s.") % ", ".join(methods)
    if isinstance(error, exceptions.UnsupportedMediaType):
        kinds = " or ".join(parser.media_type for parser in view.get_parsers())
        return _("Send the body with the Content-Type %s.") % kinds
    return None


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
