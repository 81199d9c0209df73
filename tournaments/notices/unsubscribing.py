"""The link in every mail. It needs no sign-in, and can only stop mail."""

from dataclasses import dataclass

from django.core import signing
from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.refusals import NotFound
from tournaments.notices.choosing import choose
from tournaments.notices.kinds import Kind
from tournaments.notices.models import Mail, Preferences
from tournaments.players.models import Player

EVERYTHING = "all"
# Mail that asks to confirm an address may have reached a stranger, who can only disown it.
ADDRESS = "address"


@dataclass(frozen=True, slots=True)
class Subscription:
    player: Player
    # A kind, EVERYTHING or ADDRESS.
    scope: str

    @property
    def kind(self) -> Kind | None:
        return Kind(self.scope) if self.scope in Kind.values else None


def unsubscribe_token(mail: Mail) -> str:
    scope = mail.kind or (EVERYTHING if mail.address == mail.player.email else ADDRESS)
    return _signer().sign(f"{mail.player_id}.{scope}")


def find_subscription(token: str) -> Subscription:
    try:
        pk, scope = _signer().unsign(token).split(".")
        return Subscription(Player.objects.get(pk=pk), scope)
    except (signing.BadSignature, Player.DoesNotExist) as error:
        sentence = _("This link does not work. Use the one in the latest mail that you were sent.")
        raise NotFound(sentence) from error


@transaction.atomic
def unsubscribe(*, subscription: Subscription, everything: bool = False) -> None:
    player = subscription.player
    if subscription.scope == ADDRESS:
        Preferences.objects.filter(player=player).update(unconfirmed_address="")
        return
    kinds = Kind.values if everything or subscription.kind is None else [subscription.scope]
    choose(player=player, by_mail=dict.fromkeys(kinds, False))


def _signer() -> signing.Signer:
    return signing.Signer(salt="notices.unsubscribe", sep=".")
