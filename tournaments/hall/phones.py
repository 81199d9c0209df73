"""Whether any other device has reached this machine over the room's network."""

import time
from collections.abc import Callable

from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase

from tournaments.hall.network import as_address, host_of, is_local

Handler = Callable[[HttpRequest], HttpResponseBase]

KEY = "phones-seen"
# A device is written down once in this many seconds, however much it asks for.
NOTE_EVERY = 60
REMEMBERED_MINUTES = 30
MOST_REMEMBERED = 1000


def note_phones(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        device = request.META.get("REMOTE_ADDR", "")
        # This machine's own browser, at the room's address, comes from the address that it asks.
        elsewhere = device and not is_local(device) and device != request.META.get("SERVER_NAME")
        if elsewhere and response.status_code != 400 and is_in_a_room(request):
            _note(device)
        return response

    return middleware


def is_in_a_room(request: HttpRequest) -> bool:
    """A hosted site is reached by its name, and needs none of this."""
    host = host_of(request)
    return is_local(host) or as_address(host) is not None


def phones_seen() -> int:
    return len(_recent())


def _note(device: str) -> None:
    # Of two that arrive together one may be lost, until its next minute.
    if cache.add(f"{KEY}:{device}", True, NOTE_EVERY):
        seen = _recent()
        if device in seen or len(seen) < MOST_REMEMBERED:
            cache.set(KEY, seen | {device: time.time()}, REMEMBERED_MINUTES * 60)


def _recent() -> dict[str, float]:
    since = time.time() - REMEMBERED_MINUTES * 60
    return {device: at for device, at in cache.get(KEY, {}).items() if at > since}
