"""An account's own address: setting it, confirming it, and resetting a password through it."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Forbidden, Invalid, NotFound, TooOften
from tournaments.notices.choosing import lock_preferences
from tournaments.notices.models import ADDRESS_LENGTH, Mail, Preferences
from tournaments.players.models import Player

CONFIRM_DAYS = 3
MAILS_A_DAY = 5
GUESSES, GUESSING_SECONDS = 5, 300


@transaction.atomic
def propose_address(*, player: Player, address: str, password: str) -> None:
    """It takes the password, since whoever holds the address can choose another."""
    address = _clean(address)
    _require_password(player, password)
    if address == player.email:
        raise Conflict(_("That address is already confirmed."))
    chosen = lock_preferences(player)
    if _mailed_enough(player, address):
        sentence = _("At most %d such mails are sent in a day. Try again tomorrow.")
        raise TooOften(sentence % MAILS_A_DAY)
    chosen.unconfirmed_address = address
    chosen.save()
    body = _(
        "The account “%(username)s” asks to get its notices at this address. If that is you, "
        "open this link within %(days)d days. If not, do nothing."
    )
    player.mail.create(
        address=address,
        subject=_("Confirm your email address"),
        body=body % {"username": player.username, "days": CONFIRM_DAYS},
        path=reverse("confirm-address", args=[_signer(address).sign(str(player.pk))]),
    )


def find_unconfirmed(token: str) -> Preferences:
    waiting = Preferences.objects.exclude(unconfirmed_address="").select_related("player")
    if chosen := waiting.filter(player=_id_in(token)).first():
        with suppress(signing.BadSignature):
            _signer(chosen.unconfirmed_address).unsign(token, timedelta(days=CONFIRM_DAYS))
            return chosen
    raise NotFound(_("This link has been used or has expired. Ask for another on your account."))


@transaction.atomic
def confirm_address(*, token: str) -> None:
    chosen = find_unconfirmed(token)
    _set_address(chosen.player, chosen.unconfirmed_address)


@transaction.atomic
def remove_address(*, player: Player) -> None:
    _set_address(player, "")


@transaction.atomic
def send_password_link(*, address: str) -> None:
    """Says nothing either way, so that nobody learns who has an account."""
    accounts = Player.objects.filter(email=_clean(address), is_active=True).exclude(username=None)
    for player in accounts:
        if _mailed_enough(player, player.email):
            continue
        token = f"{player.pk}.{default_token_generator.make_token(player)}"
        body = _(
            "Someone asked for a new password for the account “%s”. If that was you, open this "
            "link within a day. If not, do nothing, and your password stays as it is."
        )
        player.mail.create(
            address=player.email,
            subject=_("Choose a new password"),
            body=body % player.username,
            path=reverse("new-password", args=[token]),
        )


def find_forgetful(token: str) -> Player:
    """The link lapses when the account next signs in, or changes its password or address."""
    player = Player.objects.filter(pk=_id_in(token), is_active=True).first()
    if player and default_token_generator.check_token(player, token.partition(".")[2]):
        return player
    raise NotFound(_("This link has been used or has expired. Ask for another when you sign in."))


@transaction.atomic
def reset_password(*, token: str, password: str) -> None:
    """This ends every session of the account."""
    player = find_forgetful(token)
    try:
        validate_password(password, player)
    except ValidationError as error:
        raise Invalid(error.messages[0], fields={"password": error.messages}) from error
    player.set_password(password)
    player.save(update_fields=["password"])
    # An address that was proposed with the old password may be an intruder's.
    _set_address(player, player.email)


def _id_in(token: str) -> int:
    digits = token.partition(".")[0]
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) < 19 else 0


def _set_address(player: Player, address: str) -> None:
    """Notices that are still to be sent follow the address. Links to the account do not."""
    Preferences.objects.filter(player=player).update(unconfirmed_address="")
    player.email = address
    player.save(update_fields=["email"])
    waiting = player.mail.filter(status=Mail.Status.WAITING)
    (waiting.filter(kind="") if address else waiting).delete()
    waiting.update(address=address)


def _clean(address: str) -> str:
    address = address.strip().lower()
    try:
        validate_email(address if len(address) <= ADDRESS_LENGTH else "")
    except ValidationError as error:
        sentence = _("Give an email address, such as ada@example.org.")
        raise Invalid(sentence, fields={"address": sentence}) from error
    return address


def _require_password(player: Player, password: str) -> None:
    if not player.has_usable_password():
        raise Forbidden(_("Choose a password first."), code="no_password")
    key = f"password-guesses:{player.pk}"
    guesses = cache.get(key, 0)
    if settings.RATE_LIMITS and guesses >= GUESSES:
        raise TooOften(_("Too many wrong passwords. Try again in five minutes."))
    if not player.check_password(password):
        cache.set(key, guesses + 1, GUESSING_SECONDS)
        sentence = _("That is not your password.")
        raise Invalid(sentence, fields={"password": sentence})


def _mailed_enough(player: Player, address: str) -> bool:
    today = Mail.objects.filter(kind="", created_at__gt=timezone.now() - timedelta(days=1))
    counts = today.filter(player=player).count(), today.filter(address=address).count()
    return bool(settings.RATE_LIMITS) and max(counts) >= MAILS_A_DAY


def _signer(address: str) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"notices.confirm:{address}", sep=".")
