"""Which task, on which queue, carries a game on from its last entry."""

from uuid import UUID

from celery import Signature, signature

from .models import LogEntry

PLAY_BOTS = "games.play_bots"
CHECK_CLOCK = "games.check_clock"

_TASKS: dict[str, tuple[str, str]] = {
    LogEntry.Awaits.BOT: (PLAY_BOTS, "bots"),
    LogEntry.Awaits.ONLY_BOTS: (PLAY_BOTS, "bot_games"),
    # A clock that runs out ends in a bot's move, for which the rest of the table is waiting.
    LogEntry.Awaits.PERSON: (CHECK_CLOCK, "bots"),
}


def task_after(game_id: UUID, seq: int, awaits: str) -> Signature:
    name, queue = _TASKS[awaits]
    return signature(name, args=(str(game_id), seq), queue=queue)
