"""Who is on a socket, and whether they may be."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from uuid import UUID

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host

from gameplay.games.models import Game
from gameplay.refusals import Forbidden, NotFound
from tournaments.matches.watching import game_access
from tournaments.players.models import Visitor
from tournaments.players.tokens import authenticate_token

Headers = Mapping[str, str]


@dataclass(frozen=True)
class Admission:
    player_id: int | None
    can_write: bool


def admit(game_id: UUID, headers: Headers) -> Admission:
    check_origin(headers)
    user, can_write = identify(headers)
    game = Game.objects.filter(pk=game_id).first()
    if game is None or not game_access(game, user).watch:
        raise NotFound("There is no such game.")
    return Admission(user.pk, can_write)


def check_origin(headers: Headers) -> None:
    """A browser sends its cookies whichever site opens the socket. Other clients send no Origin."""
    host = headers.get("host", "").lower()
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        raise Forbidden("This site does not answer to that host name.")
    origin = headers.get("origin")
    if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
        raise Forbidden("Another site may not open this socket.")


def identify(headers: Headers) -> tuple[Visitor, bool]:
    scheme, _, key = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "token":
        token = authenticate_token(key.strip())
        if token is None:
            raise Forbidden("That token is not known. It may have been revoked.")
        return token.user, token.can_write
    # Channels' own middleware would do this on the shared synchronous thread.
    request = HttpRequest()
    session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    return auth.get_user(request), True
