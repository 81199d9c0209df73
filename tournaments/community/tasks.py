from celery import Signature, shared_task

from tournaments.community import presence, sharing


@shared_task(name="community.forget")
def forget() -> None:
    sharing.expired().delete()
    presence.lapsed().delete()


def owed() -> list[Signature]:
    return [forget.si()] if sharing.expired().exists() or presence.lapsed().exists() else []
