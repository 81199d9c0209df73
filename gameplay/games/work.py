"""Which task does each piece of work, and on which queue."""

from datetime import datetime
from uuid import UUID

from celery import Signature, signature

from .models import LogEntry

PLAY_BOTS = "games.play_bots"
CHECK_CLOCK = "games.check_clock"
FIND_HINT = "games.find_hint"
REVIEW_HAND = "games.review_hand"

_TASKS: dict[str, tuple[str, str]] = {
    LogEntry.Awaits.BOT: (PLAY_BOTS, "bots"),
    LogEntry.Awaits.ONLY_BOTS: (PLAY_BOTS, "bot_games"),
    # A clock that runs out ends in a bot's move, for which the rest of the table is waiting.
    LogEntry.Awaits.PERSON: (CHECK_CLOCK, "bots"),
}


def task_after(game_id: UUID, seq: int, awaits: str) -> Signature:
    """The task that carries a game on from its last entry."""
    name, queue = _TASKS[awaits]
    return signature(name, args=(str(game_id), seq), queue=queue)


def hint_task(game_id: UUID, turn_seq: int, asked_at: datetime) -> Signature:
    return signature(FIND_HINT, args=(str(game_id), turn_seq, asked_at.timestamp()), queue="bots")


def review_task(game_id: UUID, hands_done: int) -> Signature:
    """No table with a person at it, and no draw, ever waits behind this queue."""
    return signature(REVIEW_HAND, args=(str(game_id), hands_done), queue="bot_games")
