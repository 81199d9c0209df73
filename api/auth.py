"""Who is asking."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated, PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from tournaments.players.models import ApiToken, Player
from tournaments.players.tokens import authenticate_token


class TokenAuthentication(BaseAuthentication):
    """Refuses a read-only token's writes itself, so that no view can forget to."""

    def authenticate(self, request: Request) -> tuple[Player, ApiToken] | None:
        scheme, _space, key = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "token":
            return None
        token = authenticate_token(key.strip())
        if token is None:
            raise AuthenticationFailed(_("That token is not known. It may have been revoked."))
        if request.method not in SAFE_METHODS:
            require_writing(token)
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Token"


def require_writing(token: object) -> None:
    """Also for a read of secrets with which anyone could write."""
    if isinstance(token, ApiToken) and not token.can_write:
        raise PermissionDenied(_("That token can only read."), "read_only_token")


class TokenScheme(OpenApiAuthenticationExtension):
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": "The word `Token`, a space and the key.",
        }


def caller(request: Request) -> Player:
    if not isinstance(request.user, Player):
        raise NotAuthenticated
    return request.user
