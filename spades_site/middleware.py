"""What holds for every request, whichever app answers it."""

import logging
import time
from collections.abc import Callable
from typing import Any

from csp.constants import SELF, UNSAFE_EVAL, UNSAFE_INLINE
from csp.decorators import csp_update
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from api.errors import error_body
from spades_site import rate_limits
from spades_site.full_disk import is_full_disk
from spades_site.logs import route_of

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponseBase]

SLOW_SECONDS = 3
# The admin's Alpine evaluates strings, so the content security policy is relaxed there alone.
ADMIN_POLICY = {"script-src": [SELF, UNSAFE_EVAL], "style-src": [SELF, UNSAFE_INLINE]}


class SiteMiddleware:
    """The admin's policy, the rate limits, slow requests, a full disk and a lost database."""

    def __init__(self, get_response: Handler) -> None:
        self._public = get_response
        self._admin: Handler = csp_update(ADMIN_POLICY)(get_response)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        began = time.monotonic()
        response = (self._admin if request.path.startswith("/admin/") else self._public)(request)
        rate_limits.note_answer(request, response)
        if (took := time.monotonic() - began) >= SLOW_SECONDS:
            logger.warning("%s took %.1f s", route_of(request), took)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        try:
            if not rate_limits.is_over_a_limit(request):
                return None
        except OperationalError as error:
            # Django gives `process_exception` only what a view raises.
            return self.process_exception(request, error)
        response = _error(request, 429, "throttled", _("Too many tries. Wait a minute."))
        response["Retry-After"] = rate_limits.seconds_to_wait()
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if is_full_disk(error):
            logger.error("The disk is full, so %s was refused", route_of(request))
            sentence = _("The site's disk is full, so that was not saved. Try again later.")
            return _error(request, 507, "disk_full", sentence)
        if isinstance(error, OperationalError):
            logger.error("The database failed %s", route_of(request), exc_info=error)
            sentence = _("The site cannot reach its database. Try again soon.")
            return _error(request, 503, "unavailable", sentence)
        return None


def _error(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(error_body(code, detail), status=status)
    # Without the request, the page needs no database.
    return HttpResponse(render_to_string(f"{status}.html"), status=status)
