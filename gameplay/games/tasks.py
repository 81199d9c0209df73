from uuid import UUID

from celery import shared_task

from . import services
from .work import CHECK_CLOCK, PLAY_BOTS


@shared_task(name=PLAY_BOTS, ignore_result=True)
def play_bots(game_id: str, seq: int) -> None:
    services.play_bots(game_id=UUID(game_id), seq=seq)


@shared_task(name=CHECK_CLOCK, ignore_result=True)
def check_clock(game_id: str, seq: int) -> None:
    services.check_clock(game_id=UUID(game_id), seq=seq)
