"""What becomes of notices and mail with age, when taken back, and when players are merged."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from tournaments.notices.carriers import file_of
from tournaments.notices.choosing import choose
from tournaments.notices.models import Feed, Mail, Notice, Preferences
from tournaments.players.models import Player

NOTICES_KEPT, MAIL_KEPT = timedelta(days=90), timedelta(days=30)
BATCH = 2000


def old_notices() -> QuerySet[Notice]:
    return Notice.objects.filter(created_at__lt=timezone.now() - NOTICES_KEPT).order_by()


def old_mail() -> QuerySet[Mail]:
    """Mail that is still to be sent is never old."""
    return Mail.objects.filter(done_at__lt=timezone.now() - MAIL_KEPT).order_by()


def anything_old() -> bool:
    return old_notices().values("pk").union(old_mail().values("pk"), all=True).exists()


def prune() -> None:
    Notice.objects.filter(pk__in=old_notices().values("pk")[:BATCH]).delete()
    discard(Mail.objects.filter(pk__in=old_mail().values("pk")[:BATCH]))


@transaction.atomic
def discard(mail: QuerySet[Mail]) -> None:
    """With any copies in the data folder."""
    filed = list(mail.filter(status=Mail.Status.FILED).values_list("message_id", flat=True))
    mail.delete()
    transaction.on_commit(lambda: _delete_files(filed), robust=True)


def take_back(key: str) -> None:
    """The notices with this key, and their mail if it has not gone yet."""
    Notice.objects.exclude(key="").filter(key=key).delete()
    Mail.objects.filter(due_at__isnull=False, key=key).delete()


def prepare_merge(keep: Player, duplicate: Player) -> None:
    """What either has turned off stays off, but a club cannot choose for an account this way."""
    duplicate.notices.filter(key__in=keep.notices.exclude(key="").values("key")).delete()
    Feed.objects.filter(player=duplicate).delete()
    if theirs := Preferences.objects.filter(player=duplicate).first():
        if not keep.username:
            in_site = dict.fromkeys(theirs.not_in_site, False)
            choose(player=keep, in_site=in_site, by_mail=dict.fromkeys(theirs.not_by_mail, False))
        theirs.delete()
    # Its unsubscribe link would be `keep`'s, at an address that may not be.
    discard(duplicate.mail.all())


def _delete_files(message_ids: list[UUID]) -> None:
    for message_id in message_ids:
        file_of(message_id).unlink(missing_ok=True)
