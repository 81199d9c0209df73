"""API tokens. Only a hash is stored, so a key can be shown just once."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from knox.auth import TokenAuthentication
from knox.crypto import hash_token
from rest_framework.exceptions import AuthenticationFailed

from gameplay.refusals import Conflict, Forbidden, NotFound
from tournaments.players.models import ApiToken, Player
from tournaments.players.names import clean_name

MOST_TOKENS = 25


def create_token(*, player: Player, name: str, can_write: bool) -> str:
    key: str = ApiToken.objects.create(player, name=name, can_write=can_write)[1]
    return key


@transaction.atomic
def issue_token(*, name: str, can_write: bool, by: Player) -> tuple[ApiToken, str]:
    """A token of one's own, and its key."""
    if not by.username:
        # Their club holds their link too, and a token made with it would outlive the link.
        raise Forbidden(_("Choose a username and a password first."), code="no_password")
    Player.objects.select_for_update(no_key=True).get(pk=by.pk)
    if tokens_of(by).count() >= MOST_TOKENS:
        raise Conflict(_("You have %d tokens. Revoke one first.") % MOST_TOKENS)
    key = create_token(player=by, name=clean_name(name), can_write=can_write)
    return tokens_of(by).get(digest=hash_token(key)), key


def tokens_of(player: Player) -> QuerySet[ApiToken]:
    tokens: QuerySet[ApiToken] = ApiToken.objects.filter(user=player).order_by("-created")
    return tokens


def revoke_token(*, token_id: str, by: Player) -> None:
    token = next((each for each in tokens_of(by) if each.public_id == token_id), None)
    if token is None:
        raise NotFound(_("You have no such token. It may have been revoked already."))
    token.delete()


def authenticate_token(key: str) -> ApiToken | None:
    if not (key.isascii() and key.isalnum()):
        return None
    try:
        token: ApiToken = TokenAuthentication().authenticate_credentials(key.encode())[1]
    except AuthenticationFailed:
        return None
    return token
