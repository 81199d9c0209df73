"""One player's choice not to hear another. The other is never told."""

from django.utils.translation import gettext as _

from gameplay.refusals import Invalid
from tournaments.community.models import ChatRoom, Mute
from tournaments.community.rooms import Person, person_in
from tournaments.community.signals import listener_changed, send_on_commit
from tournaments.players.models import Player


def mute(*, room: ChatRoom, player_id: int, by: Player) -> None:
    """`room` is where they met. The mute holds everywhere."""
    if player_id == by.pk:
        raise Invalid(_("You cannot mute yourself."))
    Mute.objects.get_or_create(player=by, muted=person_in(room, player_id))
    send_on_commit(listener_changed, player_id=by.pk)


def unmute(*, player_id: int, by: Player) -> None:
    by.mutes.filter(muted__pk=player_id).delete()
    send_on_commit(listener_changed, player_id=by.pk)


def muted_by(player: Player) -> list[Person]:
    rows = player.mutes.order_by("muted__name", "id").values_list("muted_id", "muted__name")
    return [Person(*row) for row in rows]
