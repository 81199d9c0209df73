from typing import Any
from uuid import UUID

from celery import Signature, shared_task

from tournaments.matches import advancing, unattended
from tournaments.matches.models import MatchGame
from tournaments.matches.telling import catching_up


@shared_task(name="matches.advance")
def advance(tournament_id: int) -> None:
    while advancing.tournaments_behind(tournament_id) and advancing.advance(tournament_id):
        pass


@shared_task(name="matches.start")
def start(tournament_id: int) -> None:
    unattended.start_by_itself(tournament_id)


@shared_task(name="matches.tell")
def tell(tournament_id: int) -> None:
    catching_up.catch_up(tournament_id)


def owed_notices() -> list[Signature]:
    return [tell.si(pk) for pk in catching_up.tournaments_with_news()]


def owed_starts() -> list[Signature]:
    return [start.si(pk) for pk in unattended.due_to_start().values_list("pk", flat=True)]


def owed() -> list[Signature]:
    return [advance.si(tournament_id) for tournament_id in advancing.tournaments_behind()]


def queue_after_change(tournament_id: int, **signal: Any) -> None:
    advance.delay(tournament_id)


def queue_after_game(game_id: UUID, **signal: Any) -> None:
    links = MatchGame.objects.filter(game=game_id)
    for tournament_id in links.values_list("match__tournament", flat=True):
        advance.delay(tournament_id)
