"""Who is on a socket, and whether they may be."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from importlib import import_module
from uuid import UUID

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from knox.crypto import hash_token

from gameplay.games.models import Game
from gameplay.refusals import Forbidden, NotFound
from tournaments.matches.models import MatchGame
from tournaments.matches.watching import game_access
from tournaments.players.models import ApiToken, Player, Visitor
from tournaments.players.tokens import authenticate_token

Headers = Mapping[str, str]
Fact = tuple[object, ...]


@dataclass(frozen=True)
class Admission:
    player_id: int | None
    can_write: bool
    game_id: UUID
    token_digest: str | None = field(repr=False)
    session_key: str | None = field(repr=False)
    # The rows that it rests on. When one changes, the socket must be admitted again.
    grounds: frozenset[Fact] = field(default=frozenset(), repr=False, compare=False)


def admit(game_id: UUID, headers: Headers, grounds: frozenset[Fact] | None = None) -> Admission:
    """`grounds` that are not in doubt need not be read again."""
    check_origin(headers)
    user, can_write = identify(headers)
    game = Game.objects.filter(pk=game_id).first()
    if game is None or not game_access(game, user).watch:
        raise NotFound("There is no such game.")
    key = _token_key(headers)
    admission = Admission(
        user.pk, can_write, game_id, key and hash_token(key), _session_key(headers)
    )
    return replace(admission, grounds=grounds_of([admission]) if grounds is None else grounds)


def grounds_of(admissions: Collection[Admission]) -> frozenset[Fact]:
    """The tokens, sessions, passwords and events behind any number of sockets, in four queries."""
    people = [each for each in admissions if each.player_id is not None]
    tokens = ApiToken.objects.filter(digest__in={each.token_digest for each in people})
    sessions = Session.objects.filter(session_key__in={each.session_key for each in people})
    players = Player.objects.filter(pk__in={each.player_id for each in people}, is_active=True)
    matches = MatchGame.objects.filter(game__in={each.game_id for each in admissions})
    return frozenset(
        (
            *tokens.values_list("digest", "can_write"),
            *sessions.values_list("session_key"),
            *players.values_list("pk", "password"),
            *matches.values_list("game", "match__tournament__visibility"),
        )
    )


def check_origin(headers: Headers) -> None:
    """A browser sends its cookies whichever site opens the socket. Other clients send no Origin."""
    host = headers.get("host", "").lower()
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        raise Forbidden("This site does not answer to that host name.")
    origin = headers.get("origin")
    if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
        raise Forbidden("Another site may not open this socket.")


def identify(headers: Headers) -> tuple[Visitor, bool]:
    if (key := _token_key(headers)) is not None:
        token = authenticate_token(key)
        if token is None:
            raise Forbidden("That token is not known. It may have been revoked.")
        return token.user, token.can_write
    # Channels' own middleware would do this on the shared synchronous thread.
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(_session_key(headers))
    return auth.get_user(request), True


def _token_key(headers: Headers) -> str | None:
    scheme, _, key = headers.get("authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "token" else None


def _session_key(headers: Headers) -> str | None:
    return parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
