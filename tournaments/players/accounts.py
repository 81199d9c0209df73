"""Making players, and turning a player into an account with a password."""

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid
from tournaments.players.clubs import add_organizer, find_or_found_club
from tournaments.players.models import Club, Player, SignInLink
from tournaments.players.names import clean_name


def unsaved_player(*, name: str, club: Club | None = None, bot_level: str = "") -> Player:
    """A player with no way to sign in yet."""
    return Player(
        name=clean_name(name), created_by=club, bot_level=bot_level, password=make_password(None)
    )


def create_guest(*, name: str) -> Player:
    player = unsaved_player(name=name)
    player.save()
    return player


def create_account(*, username: str, name: str = "", password: str | None = None) -> Player:
    player = unsaved_player(name=name or username)
    _save_credentials(player, username, password)
    return player


@transaction.atomic
def claim_account(*, player: Player, username: str, password: str) -> None:
    """Give the player a password. Their link, and every session opened with it, stops working."""
    if player.has_usable_password():
        raise Conflict(_("This account already has a password."))
    _save_credentials(player, username, password)
    SignInLink.objects.filter(player=player).delete()


def setup_token() -> str | None:
    """The secret in the link that creates the site's owner, for as long as there is none."""
    if Player.objects.filter(is_superuser=True).exists():
        return None
    return salted_hmac("spadework.setup", "owner", algorithm="sha256").hexdigest()[:32]


def is_setup_token(token: str) -> bool:
    expected = setup_token()
    return expected is not None and constant_time_compare(token, expected)


@transaction.atomic
def create_site_owner(
    *, username: str, name: str, password: str, club_name: str, time_zone: str
) -> Player:
    if setup_token() is None:
        raise Conflict(_("This site already has its first organizer."))
    owner = unsaved_player(name=name)
    owner.is_superuser = True
    _save_credentials(owner, username, password)
    add_organizer(club=find_or_found_club(name=club_name, time_zone=time_zone), player=owner)
    return owner


def _save_credentials(player: Player, username: str, password: str | None) -> None:
    username = Player.normalize_username(username.strip().lower())
    try:
        Player._meta.get_field("username").run_validators(username)
    except ValidationError as error:
        raise Invalid(error.messages[0], fields={"username": error.messages}) from error
    if not username:
        raise Invalid(_("A username cannot be empty."))
    player.username = username
    player.set_password(password)
    try:
        with transaction.atomic():
            player.save()
    except IntegrityError as error:
        taken = _("The username “%s” is taken.") % username
        raise Invalid(taken, fields={"username": [taken]}) from error
