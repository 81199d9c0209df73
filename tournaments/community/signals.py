"""News for open chats, sent once the change has been committed."""

from functools import partial

from django.db import transaction
from django.dispatch import Signal

# A message came or went. Carries `room_id` and the room's new `version`.
room_changed = Signal()

# What one player may say, or wants to hear, has changed. Carries `player_id`.
listener_changed = Signal()


def send_on_commit(signal: Signal, **news: int) -> None:
    transaction.on_commit(partial(signal.send_robust, None, **news))
