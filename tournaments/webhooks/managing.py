"""What a club's owners and directors do with its webhooks."""

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid, NotFound
from tournaments.players.club_log import log_change
from tournaments.players.clubs import lock_club, require_organizer
from tournaments.players.models import Club, Player
from tournaments.standings.boards import board_of
from tournaments.webhooks.addresses import Barred, check_as_typed
from tournaments.webhooks.models import URL_LENGTH, Delivery, Webhook, new_secret
from tournaments.webhooks.queueing import enqueue, start_from_now

MOST_WEBHOOKS = 5


@transaction.atomic
def add_webhook(*, club: Club, url: str, by: Player, is_active: bool = True) -> Webhook:
    require_organizer(by, lock_club(club.pk).pk)
    if club.webhooks.count() >= MOST_WEBHOOKS:
        raise Conflict(_("A club has at most %d webhooks. Delete one first.") % MOST_WEBHOOKS)
    _check(url)
    _begin_watching(club.pk)
    webhook = club.webhooks.create(url=url, set_by=by, is_active=is_active)
    log_change(club.pk, by, _("Added a webhook to %s.") % webhook)
    return webhook


@transaction.atomic
def change_webhook(
    *, webhook: Webhook, by: Player, url: str | None = None, is_active: bool | None = None
) -> Webhook:
    webhook = _lock(webhook, by)
    if url is not None and url != webhook.url:
        _check(url)
        webhook.url, webhook.set_by = url, by
        log_change(webhook.club_id, by, _("Moved a webhook to %s.") % webhook)
    if is_active is not None and is_active != webhook.is_active:
        webhook.is_active, webhook.set_by = is_active, by
        _begin_watching(webhook.club_id)
        webhook.deliveries.exclude(due_at=None).update(status=Delivery.Status.FAILED, due_at=None)
        said = _("Resumed the webhook to %s.") if is_active else _("Paused the webhook to %s.")
        log_change(webhook.club_id, by, said % webhook)
    webhook.save()
    return webhook


@transaction.atomic
def replace_secret(*, webhook: Webhook, by: Player) -> Webhook:
    webhook = _lock(webhook, by)
    webhook.secret = new_secret()
    webhook.save()
    log_change(webhook.club_id, by, _("Replaced the secret of the webhook to %s.") % webhook)
    return webhook


@transaction.atomic
def delete_webhook(*, webhook: Webhook, by: Player) -> None:
    webhook = _lock(webhook, by)
    log_change(webhook.club_id, by, _("Deleted the webhook to %s.") % webhook)
    webhook.delete()


@transaction.atomic
def ping(*, webhook: Webhook, by: Player) -> Delivery:
    return enqueue(_lock_to_send(webhook, by), None, None)


@transaction.atomic
def send_again(*, delivery: Delivery, by: Player) -> Delivery:
    """A new delivery about the same tournament, with its standings as they are now."""
    webhook, tournament = _lock_to_send(delivery.webhook, by), delivery.tournament
    return enqueue(webhook, tournament, board_of(tournament).version if tournament else None)


def _lock(webhook: Webhook, by: Player) -> Webhook:
    require_organizer(by, webhook.club_id)
    found = Webhook.objects.select_for_update(no_key=True).filter(pk=webhook.pk).first()
    if found is None:
        raise NotFound(_("That webhook has been deleted."))
    return found


def _lock_to_send(webhook: Webhook, by: Player) -> Webhook:
    webhook = _lock(webhook, by)
    if not webhook.is_active:
        raise Conflict(_("This webhook is paused. Resume it first."))
    return webhook


def _begin_watching(club_id: int) -> None:
    if not Webhook.objects.filter(club=club_id, is_active=True).exists():
        start_from_now(club_id)


def _check(url: str) -> None:
    try:
        if len(url) > URL_LENGTH:
            raise Barred(_("An address has at most %d characters.") % URL_LENGTH)
        check_as_typed(url)
    except Barred as cause:
        raise Invalid(str(cause), fields={"url": str(cause)}) from cause
