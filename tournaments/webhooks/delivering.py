"""Sending what is due, signed as Standard Webhooks describes. No transaction is open meanwhile."""

import base64
import hmac
import json
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.players.clubs import organizes
from tournaments.standings.boards import board_of
from tournaments.webhooks.addresses import Barred
from tournaments.webhooks.models import SECRET_PREFIX, Delivery, Webhook
from tournaments.webhooks.posting import Unanswered, post

# After the first failure, the second, and so on.
WAITS = [timedelta(seconds=s) for s in (10, 60, 300, 1800, 2 * 3600, 6 * 3600, 12 * 3600)]
# How long a worker has for a delivery. If it dies, another takes it after this.
CLAIM = timedelta(minutes=2)


def due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=timezone.now())


def deliver(delivery_id: int) -> None:
    if not due().filter(pk=delivery_id).update(due_at=timezone.now() + CLAIM):
        return
    row = Delivery.objects.filter(pk=delivery_id)
    delivery = row.select_related("webhook__club", "tournament").first()
    if delivery is None:
        return
    # It may be replaced, or its webhook paused, while the receiver is waited for.
    waiting = row.filter(status=Delivery.Status.WAITING)
    if (body := _body(delivery)) is None:
        waiting.update(status=Delivery.Status.REPLACED, due_at=None)
        return
    at, status, error = timezone.now(), None, ""
    waits = WAITS[len(delivery.attempts) :]
    try:
        _require_a_director(delivery.webhook)
        status = post(delivery.webhook.url, body, _headers(delivery, body))
        error = "" if 200 <= status < 300 else _("It answered %d.") % status
    except Unanswered as cause:
        error = str(cause)
    except Barred as cause:
        error, waits = str(cause), []
    attempts = [*delivery.attempts, {"at": at.isoformat(), "status": status, "error": error}]
    if not error:
        row.update(attempts=attempts, status=Delivery.Status.DELIVERED, due_at=None)
        return
    row.update(attempts=attempts)
    if waits:
        waiting.update(due_at=timezone.now() + waits[0])
    else:
        waiting.update(status=Delivery.Status.FAILED, due_at=None)


def _require_a_director(webhook: Webhook) -> None:
    if not (webhook.set_by and organizes(webhook.set_by, webhook.club_id)):
        raise Barred(_("Whoever set it up no longer directs the club. Pause it and resume it."))


def _body(delivery: Delivery) -> bytes | None:
    """None if the standings have been counted again since."""
    data = b"{}"
    if delivery.tournament:
        board = board_of(delivery.tournament)
        if board.version != delivery.version:
            return None
        data = board.body
    message = {
        "type": delivery.type,
        "timestamp": delivery.created_at.isoformat(),
        "club": delivery.webhook.club.slug,
        "data": json.loads(data),
    }
    return json.dumps(message, separators=(",", ":")).encode()


def _headers(delivery: Delivery, body: bytes) -> dict[str, str]:
    sent_at = str(int(timezone.now().timestamp()))
    key = base64.b64decode(delivery.webhook.secret.removeprefix(SECRET_PREFIX))
    signature = hmac.digest(key, f"{delivery.message_id}.{sent_at}.".encode() + body, "sha256")
    return {
        "Content-Type": "application/json",
        "User-Agent": "Spadework",
        "Webhook-Id": str(delivery.message_id),
        "Webhook-Timestamp": sent_at,
        "Webhook-Signature": f"v1,{base64.b64encode(signature).decode()}",
    }
