"""A player's complaint, on its way to those who moderate the room."""

from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Invalid
from tournaments.community.limits import one_at_a_time, require_pace
from tournaments.community.models import ChatRoom, Report
from tournaments.community.rooms import person_in
from tournaments.players.models import REASON_LENGTH, Player
from tournaments.players.remarks import clean_remark

REPORTS_AN_HOUR = 20


@transaction.atomic
def file_report(
    *,
    room: ChatRoom,
    by: Player,
    message_id: int | None = None,
    player_id: int | None = None,
    reason: str = "",
) -> Report:
    """A message speaks for itself, but a report about a player needs a reason.

    The same report sent again, while the first is open, is that first one.
    """
    message = None
    if message_id is not None and player_id is None:
        message = room.messages.select_related("author").filter(pk=message_id).first()
        if message is None:
            sentence = _("There is no such message in this chat.")
            raise Invalid(sentence, fields={"message": sentence})
        player = message.author
    elif player_id is not None and message_id is None:
        player = person_in(room, player_id)
    else:
        raise Invalid(_("Report either a message or a player."))
    if player == by:
        raise Invalid(_("You cannot report yourself."))
    reason = clean_remark(reason, most=REASON_LENGTH, field="reason", required=message is None)

    one_at_a_time(by)
    mine = Report.objects.filter(reporter=by)
    facts = {"room": room, "player": player, "message": message, "reason": reason}
    if same := mine.filter(status=Report.Status.OPEN, **facts).first():
        return same
    require_pace(
        mine,
        most=REPORTS_AN_HOUR,
        within=timedelta(hours=1),
        refusal=_("You have sent many reports this hour. The staff have them; try again later."),
    )
    return Report.objects.create(reporter=by, **facts)
