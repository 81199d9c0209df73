"""The limits that hold on every route: writes, and guesses at links.

A whole venue is one address. So each caller has a limit of their own, and an address has one only
for what can be done without an account, set well above what 200 phones ask.
"""

import hashlib
import logging
import time

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase

from tournaments.community.sharing import network_of

logger = logging.getLogger(__name__)

WINDOW_SECONDS = 60
WRITES_BY_ACCOUNT = 1200
WRITES_BY_PHONE = 240
WRITES_BY_ADDRESS = 12_000
WRONG_LINKS_BY_ADDRESS = 600


def is_over_a_limit(request: HttpRequest) -> bool:
    """Counts the request, if it is a write."""
    if not settings.RATE_LIMITS:
        return False
    if _tries_a_link(request):
        wrong = cache.get(_key("wrong links", _address(request)), 0)
        if wrong >= WRONG_LINKS_BY_ADDRESS:
            return True
    return request.method not in ("GET", "HEAD", "OPTIONS") and _writes_too_often(request)


def note_answer(request: HttpRequest, response: HttpResponseBase) -> None:
    if settings.RATE_LIMITS and response.status_code == 404 and _tries_a_link(request):
        # It is logged as the limit is reached, since nothing is counted past it.
        _is_over("wrong links", _address(request), WRONG_LINKS_BY_ADDRESS - 1)


def seconds_to_wait() -> int:
    return WINDOW_SECONDS - int(time.time()) % WINDOW_SECONDS


def _writes_too_often(request: HttpRequest) -> bool:
    if request.user.is_authenticated:
        return _is_over("writes", f"player {request.user.pk}", WRITES_BY_ACCOUNT)
    address, headers = _address(request), request.headers
    if token := headers.get("Authorization"):
        caller, most = f"token {_digest(token.split()[-1:])}", WRITES_BY_ACCOUNT
    else:
        mark = headers.get("X-Phone-Key") or request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        caller = f"phone {_digest(mark)} at {address}"
        most = WRITES_BY_PHONE if mark else WRITES_BY_ACCOUNT
    # Neither mark is verified yet, so the address bounds someone who makes them up. A caller who
    # is over their own limit spends no more of it.
    return _is_over("writes", caller, most) or _is_over("writes", address, WRITES_BY_ADDRESS)


def _tries_a_link(request: HttpRequest) -> bool:
    if not (route := request.resolver_match):
        return False
    typed = route.route == "s/" and "code" in request.GET
    return typed or not {"token", "code"}.isdisjoint(route.kwargs)


def _is_over(what: str, who: str, most: int) -> bool:
    key = _key(what, who)
    try:
        count = 1 if cache.add(key, 1, 2 * WINDOW_SECONDS) else cache.incr(key)
    except ValueError:  # The cache dropped the key between those two calls.
        return False
    if count == most + 1:
        logger.warning("Too many %s from %s; refusing more for this minute", what, who)
    return count > most


def _key(what: str, who: str) -> str:
    return f"limit:{what}:{who}:{int(time.time()) // WINDOW_SECONDS}".replace(" ", "-")


def _address(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def _digest(secret: object) -> str:
    return hashlib.sha256(ascii(secret).encode()).hexdigest()[:12]
