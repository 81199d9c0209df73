from celery import Signature, shared_task

from tournaments.notices import keeping, outbox

# A queue of its own, so that nothing else ever waits behind a mail server.
MAIL_QUEUE = "mail"


@shared_task(name="notices.deliver", queue=MAIL_QUEUE)
def deliver() -> None:
    while outbox.deliver():
        pass


@shared_task(name="notices.prune")
def prune() -> None:
    keeping.prune()


def owed() -> list[Signature]:
    work = [deliver.si()] if outbox.due().exists() else []
    if keeping.old_notices().exists() or keeping.old_mail().exists():
        work.append(prune.si())
    return work
