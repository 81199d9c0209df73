"""Saying something, in a club or at a table. Everyone in the room hears it: there is no whisper."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from gameplay.refusals import Invalid
from tournaments.community.limits import one_at_a_time, require_pace
from tournaments.community.models import MESSAGE_LENGTH, ChatRoom, Message, Phrase
from tournaments.community.signals import room_changed, send_on_commit
from tournaments.community.voice import voice_in
from tournaments.players.models import Player
from tournaments.players.remarks import clean_remark

BURST, BURST_WITHIN = 5, timedelta(seconds=10)


@transaction.atomic
def say(*, room: ChatRoom, by: Player, text: str = "", phrase: str = "") -> Message:
    if text and phrase:
        raise Invalid(_("Send either a text or a phrase."))
    if not phrase:
        text = clean_remark(text, most=MESSAGE_LENGTH, field="text")
    elif phrase not in Phrase.values:
        sentence = _("The phrases are: %s.") % ", ".join(Phrase.values)
        raise Invalid(sentence, fields={"phrase": sentence})
    one_at_a_time(by)
    voice_in(room, by).require(free_text=not phrase)
    require_pace(
        Message.objects.filter(author=by),
        most=BURST,
        within=BURST_WITHIN,
        refusal=_("That is a lot at once. Wait a few seconds, then send it again."),
    )
    mark_changed(room.pk)
    return Message.objects.create(room=room, author=by, text=text, phrase=phrase)


def mark_changed(room_id: int) -> None:
    """In the transaction that adds or removes a message."""
    room = ChatRoom.objects.filter(pk=room_id)
    room.update(version=F("version") + 1)
    send_on_commit(
        room_changed, room_id=room_id, version=room.values_list("version", flat=True).get()
    )
