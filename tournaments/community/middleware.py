"""Notes the device and the address of a player who opens, or sits at, a match's table."""

import re
import secrets
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from tournaments.community.sharing import note_visit
from tournaments.players.models import Player

Handler = Callable[[HttpRequest], HttpResponseBase]

COOKIE = "device"
# The longest that browsers keep a cookie. Each visit renews it.
COOKIE_LASTS = timedelta(days=400)
# The routes that are watched, each with its name for the game's id.
ROUTES = {"table": "game_id", "api:game-sit": "id"}


def note_devices(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        route = request.resolver_match
        watched = route is not None and route.view_name in ROUTES and response.status_code == 200
        # Only now is the user of an API token known.
        if not (route and watched and isinstance(request.user, Player)):
            return response
        device = request.COOKIES.get(COOKIE, "")
        if not re.fullmatch("[0-9a-f]{32}", device):
            device = secrets.token_hex(16)
        if note_visit(
            game_id=route.kwargs[ROUTES[route.view_name]],
            player=request.user,
            device=device,
            address=request.META.get("REMOTE_ADDR", ""),
        ):
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                COOKIE, device, COOKIE_LASTS, secure=secure, httponly=True, samesite="Lax"
            )
        return response

    return middleware
