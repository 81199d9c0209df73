from celery import Signature, shared_task
from django.core.cache import cache

from tournaments.notices import keeping, outbox

# A queue of its own, so that nothing else ever waits behind a mail server.
MAIL_QUEUE = "mail"
PRUNING_SECONDS = 60


@shared_task(name="notices.deliver")
def deliver() -> None:
    while outbox.deliver():
        pass


@shared_task(name="notices.prune")
def prune() -> None:
    keeping.prune()


def owed() -> list[Signature]:
    work = [deliver.si().set(queue=MAIL_QUEUE)] if outbox.due().exists() else []
    if cache.add("notices:looked-for-old", True, PRUNING_SECONDS) and keeping.anything_old():
        work.append(prune.si())
    return work
