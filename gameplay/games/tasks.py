from uuid import UUID

from celery import shared_task

from . import hinting, services
from .work import CHECK_CLOCK, FIND_HINT, PLAY_BOTS, REVIEW_HAND


@shared_task(name=PLAY_BOTS, ignore_result=True)
def play_bots(game_id: str, seq: int) -> None:
    services.play_bots(game_id=UUID(game_id), seq=seq)


@shared_task(name=CHECK_CLOCK, ignore_result=True)
def check_clock(game_id: str, seq: int) -> None:
    services.check_clock(game_id=UUID(game_id), seq=seq)


@shared_task(name=FIND_HINT, ignore_result=True)
def find_hint(game_id: str, turn_seq: int, asked_at: float) -> None:
    hinting.find_hint(game_id=UUID(game_id), turn_seq=turn_seq, asked_at=asked_at)


@shared_task(name=REVIEW_HAND, ignore_result=True)
def review_hand(game_id: str, hands_done: int) -> None:
    services.review_next_hand(game_id=UUID(game_id), hands_done=hands_done)
