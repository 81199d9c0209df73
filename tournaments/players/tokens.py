"""API tokens. Only a hash is stored, so a key can be shown just once."""

from knox.auth import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from tournaments.players.models import ApiToken, Player


def create_token(*, player: Player, name: str, can_write: bool) -> str:
    key: str = ApiToken.objects.create(player, name=name, can_write=can_write)[1]
    return key


def authenticate_token(key: str) -> ApiToken | None:
    if not (key.isascii() and key.isalnum()):
        return None
    try:
        token: ApiToken = TokenAuthentication().authenticate_credentials(key.encode())[1]
    except AuthenticationFailed:
        return None
    return token
