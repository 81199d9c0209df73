"""Answers that clients ask for again and again, and that are 304 while they stay the same."""

from collections.abc import Callable
from hashlib import md5
from typing import Any

from django.http import HttpResponseBase
from django.utils.cache import get_conditional_response
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

# For the schema. It is `api.schema_hooks` that lists 304 for each route with these.
polled: Callable[[Any], Any] = extend_schema(
    parameters=[
        OpenApiParameter(
            "If-None-Match", str, OpenApiParameter.HEADER, description="The last answer's `ETag`."
        ),
        OpenApiParameter("ETag", str, OpenApiParameter.HEADER, response=[200]),
    ]
)


def answer_poll(request: Request, answer: object) -> HttpResponseBase:
    etag = f'"{md5(repr(answer).encode(), usedforsecurity=False).hexdigest()}"'
    return tagged(get_conditional_response(request, etag) or Response(answer), etag)


def tagged(response: HttpResponseBase, etag: str) -> HttpResponseBase:
    response["ETag"] = etag
    response["Cache-Control"] = "private, no-cache"
    return response
