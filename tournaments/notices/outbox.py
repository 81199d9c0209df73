"""Sending the mail that is due. No transaction is open while a server is waited for."""

import logging
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from tournaments.notices.carriers import Carrier, Refused, open_carrier
from tournaments.notices.composing import compose
from tournaments.notices.models import Mail
from tournaments.notices.sending import one_line
from tournaments.players.clubs import require_site_owner
from tournaments.players.models import Club, Player
from tournaments.players.site_address import site_address

logger = logging.getLogger(__name__)

# Many servers take no more on one connection.
A_CONNECTION = 50
# How long a worker has for a mail. If it dies, another takes the mail after this.
CLAIM = timedelta(minutes=10)
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=15), timedelta(minutes=15)
# Three days of "try later", at the longest wait.
MOST_REFUSALS = 288


@dataclass(frozen=True, slots=True)
class Tally:
    waiting: int
    # Of those waiting, the ones that have been tried.
    held_up: int
    sent: int
    filed: int
    refused: int


def is_sending() -> bool:
    """With no server, mail is only written to the data folder."""
    return bool(settings.MAIL_SERVER)


def due() -> QuerySet[Mail]:
    return Mail.objects.filter(due_at__lte=timezone.now()).order_by("due_at")


def deliver() -> bool:
    """One connection's worth. Gives True if there may be more to send at once."""
    if not due().exists():
        return False
    origin = site_address()
    try:
        with open_carrier() as carry:
            for _each in range(A_CONNECTION):
                if (mail := _claim()) is None:
                    return False
                _hand_over(mail, carry, origin)
    except OSError as error:
        logger.warning("Mail is held up, and will be tried again: %s", _reason(error))
        # All of it waits, or a server that hangs would cost a time-out for each mail.
        for attempts in set(due().order_by().values_list("attempts", flat=True).distinct()):
            _put_off(due().filter(attempts=attempts), attempts, error)
        return False
    return True


def outbox_for(viewer: Player) -> QuerySet[Mail]:
    """The site's owner sees all mail, and a director that of their clubs."""
    mail = Mail.objects.select_related("player", "club")
    return mail if viewer.is_superuser else mail.filter(club__in=Club.objects.organized_by(viewer))


def tally_of(mail: QuerySet[Mail]) -> Tally:
    waiting = Q(status=Mail.Status.WAITING)
    return Tally(
        **mail.aggregate(
            waiting=Count("pk", filter=waiting),
            held_up=Count("pk", filter=waiting & Q(attempts__gt=0)),
            sent=Count("pk", filter=Q(status=Mail.Status.SENT)),
            filed=Count("pk", filter=Q(status=Mail.Status.FILED)),
            refused=Count("pk", filter=Q(status=Mail.Status.FAILED)),
        )
    )


def try_again(*, by: Player, refused_too: bool = False) -> int:
    """Once the server is mended, so as not to sit out the wait. Gives the number of mails."""
    require_site_owner(by)
    # A claim clears the error, so mail that is being sent just now is left alone.
    again = Q(status=Mail.Status.WAITING) & ~Q(error="")
    if refused_too:
        again |= Q(status=Mail.Status.FAILED, pk__in=_still_wanted())
    return Mail.objects.filter(again).update(
        status=Mail.Status.WAITING, due_at=timezone.now(), done_at=None, refusals=0
    )


def _still_wanted() -> list[int]:
    refused = Mail.objects.filter(status=Mail.Status.FAILED).exclude(kind="")
    # Not to an address that an account has since given up.
    refused = refused.filter(Q(player__username=None) | Q(address=F("player__email")))
    rows = refused.values_list("pk", "kind", "player__notice_preferences__not_by_mail")
    return [pk for pk, kind, unwanted in rows if kind not in (unwanted or ())]


def _claim() -> Mail | None:
    """Only one worker's update finds the mail still due."""
    while mail := due().select_related("player", "club").first():
        if due().filter(pk=mail.pk).update(due_at=timezone.now() + CLAIM, error=""):
            return mail
    return None


def _hand_over(mail: Mail, carry: Carrier, origin: str) -> None:
    row = Mail.objects.filter(pk=mail.pk)
    try:
        _finish(mail, carry(mail, compose(mail, origin)))
    except OSError as error:
        _put_off(row, mail.attempts, error)
        raise
    except Refused as refusal:
        if refusal.for_good or mail.refusals + 1 >= MOST_REFUSALS:
            _finish(mail, Mail.Status.FAILED, _reason(refusal))
        else:
            row.update(refusals=F("refusals") + 1)
            _put_off(row, mail.attempts, refusal)
    except ValueError as error:
        # An address that cannot be written in a header.
        _finish(mail, Mail.Status.FAILED, _reason(error))


def _finish(mail: Mail, status: Mail.Status, error: str = "") -> None:
    Mail.objects.filter(pk=mail.pk).update(
        status=status,
        error=error,
        attempts=F("attempts") + 1,
        due_at=None,
        done_at=timezone.now(),
        # The link in mail about an account opens that account.
        path=mail.path if mail.kind else "",
    )


def _put_off(mail: QuerySet[Mail], attempts: int, error: Exception) -> None:
    wait = min(FIRST_WAIT * 2 ** min(attempts, 10), LONGEST_WAIT)
    mail.update(attempts=attempts + 1, due_at=timezone.now() + wait, error=_reason(error))


def _reason(error: Exception) -> str:
    return one_line(str(error) or type(error).__name__)
