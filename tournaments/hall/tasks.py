from celery import Signature, shared_task

from tournaments.hall import confirming


@shared_task(name="hall.confirm_overdue")
def confirm_overdue(tournament_id: int) -> None:
    confirming.confirm_overdue(tournament_id)


def owed() -> list[Signature]:
    return [confirm_overdue.si(tournament_id) for tournament_id in confirming.tournaments_overdue()]
