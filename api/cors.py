"""Lets a page on another site read the API, as a stranger or with a token but never by cookie."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]

READS = ("GET", "HEAD")
# A browser shows no answer marked "*" to a page that asked with cookies.
ALLOWED = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "ETag"}
PREFLIGHT = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": ", ".join(READS),
    "Access-Control-Allow-Headers": "Authorization, If-None-Match",
    "Access-Control-Max-Age": "7200",
}


def allow_reads(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path.startswith("/api/v1/"):
            return get_response(request)
        asks_for = request.headers.get("Access-Control-Request-Method")
        if request.method == "OPTIONS" and asks_for:
            return HttpResponse(status=204, headers=PREFLIGHT if asks_for in READS else {})
        response = get_response(request)
        if request.method in READS and settings.SESSION_COOKIE_NAME not in request.COOKIES:
            for name, value in ALLOWED.items():
                response[name] = value
        return response

    return middleware
