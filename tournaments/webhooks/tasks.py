from celery import Signature, shared_task
from django.db.models import Value

from tournaments.notices.tasks import MAIL_QUEUE
from tournaments.webhooks import delivering, queueing


@shared_task(name="webhooks.push")
def push(tournament_id: int) -> None:
    for delivery in queueing.push(tournament_id):
        _sending(delivery.pk).apply_async()


@shared_task(name="webhooks.deliver")
def deliver(delivery_id: int) -> None:
    delivering.deliver(delivery_id)


def owed() -> list[Signature]:
    counted = queueing.unpushed().values_list("tournament", Value(False))
    due = delivering.due().order_by().values_list("pk", Value(True))
    return [_sending(pk) if made else push.si(pk) for pk, made in counted.union(due, all=True)]


def _sending(delivery_id: int) -> Signature:
    """With the mail, which is the other work that waits for somebody else's server."""
    return deliver.si(delivery_id).set(queue=MAIL_QUEUE)
