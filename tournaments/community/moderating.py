"""The staff's side of a report: the queue, the evidence and the rulings."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, NotFound
from tournaments.community.chat import mark_changed
from tournaments.community.models import Answer, Message, Report, Wanted
from tournaments.matches.models import Appearance
from tournaments.players.club_log import log_change
from tournaments.players.models import Club, Membership, Player, Sanction, SanctionQuerySet
from tournaments.players.roles import Power
from tournaments.players.sanctions import impose_sanction, require_moderator

LINES_BEFORE, LINES_AFTER = 20, 10


def reports_for(staff: Player) -> QuerySet[Report]:
    """Reports about an organizer are for the club's other organizers, and for the site's owner."""
    reports = Report.objects.select_related("room__club", "reporter", "player", "message")
    if staff.is_superuser:
        return reports
    return reports.filter(room__club__in=Club.objects.organized_by(staff, Power.MODERATE)).exclude(
        player=staff
    )


def messages_for(staff: Player) -> QuerySet[Message]:
    messages = Message.objects.select_related("room")
    if staff.is_superuser:
        return messages
    return messages.filter(room__club__in=Club.objects.organized_by(staff, Power.MODERATE))


def sanctions_for(staff: Player) -> SanctionQuerySet:
    sanctions = Sanction.objects.select_related("club", "player", "issued_by", "lifted_by")
    if staff.is_superuser:
        return sanctions
    return sanctions.filter(club__in=Club.objects.organized_by(staff, Power.MODERATE))


def sanctionable_by(club: Club | None) -> QuerySet[Player]:
    """The people whom a club can name in a sanction. Leaving the club is no way out of one."""
    people = Player.objects.filter(bot_level="")
    if club is None:
        return people
    return people.filter(
        Q(pk__in=Membership.objects.filter(club=club).values("player"))
        | Q(pk__in=Report.objects.filter(room__club=club).values("player"))
        | Q(pk__in=Message.objects.filter(room__club=club).values("author"))
        | Q(pk__in=Appearance.objects.filter(side__match__tournament__club=club).values("player"))
    )


def chat_around(report: Report) -> list[Message]:
    """With the messages that have been removed."""
    chat = report.room.messages.select_related("author")
    before = Q(pk__lte=report.message_id) if report.message_id else Q(at__lte=report.at)
    earlier = list(chat.filter(before).order_by("-id")[: LINES_BEFORE + 1])
    return [*reversed(earlier), *chat.exclude(before)[:LINES_AFTER]]


def notes_of_accused(report: Report) -> list[Wanted | Answer]:
    """What they last wrote on the wanted board, which lies beside a club's own chat."""
    if report.room.game_id:
        return []
    club, player = report.room.club_id, report.player_id
    posts = Wanted.objects.filter(club=club, author=player).exclude(note="")
    answers = Answer.objects.filter(wanted__club=club, player=player).exclude(note="")
    return [*posts[:5], *answers.order_by("-id")[:5]]


@transaction.atomic
def remove_message(*, message: Message, by: Player) -> None:
    """It goes from every open page, and the reports about it are upheld."""
    require_moderator(by, message.room.club_id)
    shown = Message.objects.filter(pk=message.pk, removed_at=None)
    if shown.update(removed_at=timezone.now(), removed_by=by):
        mark_changed(message.room_id)
        log_change(message.room.club_id, by, _("Removed a message by %s.") % message.author)
    _close(reports_for(by).filter(message=message), Report.Status.UPHELD, by)


def dismiss_report(*, report: Report, by: Player) -> None:
    if not _close(_require_in_queue(report, by), Report.Status.DISMISSED, by):
        raise Conflict(_("That report has already been dealt with."))
    log_change(report.room.club_id, by, _("Dismissed report %d.") % report.pk)


@transaction.atomic
def sanction_for_report(
    *, report: Report, kind: str, reason: str, hours: int | None = None, by: Player
) -> Sanction:
    in_queue = _require_in_queue(report, by)
    sanction = impose_sanction(
        club=report.room.club, player=report.player, kind=kind, reason=reason, hours=hours, by=by
    )
    in_queue.update(status=Report.Status.UPHELD, closed_at=timezone.now(), closed_by=by)
    return sanction


def _require_in_queue(report: Report, by: Player) -> QuerySet[Report]:
    in_queue = reports_for(by).filter(pk=report.pk)
    if not in_queue.exists():
        raise NotFound(_("There is no such report in your queue."))
    return in_queue


def _close(reports: QuerySet[Report], status: Report.Status, by: Player) -> int:
    still_open = reports.filter(status=Report.Status.OPEN)
    return still_open.update(status=status, closed_at=timezone.now(), closed_by=by)
