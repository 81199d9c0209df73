"""Hints in practice games. A worker finds each one, and leaves it in the cache for the asker."""

import logging
import time
from contextlib import suppress
from datetime import UTC, datetime
from uuid import UUID

from django.core.cache import cache
from django.utils import timezone
from kombu.exceptions import OperationalError

from gameplay import bots
from gameplay import rules as engine
from gameplay.refusals import Conflict, Forbidden, NotFound

from . import store
from .models import Game
from .presenting import Json
from .selectors import Viewer
from .snapshot import Snapshot
from .thinking import play_outs, secret_key
from .warming import Readiness, kernel
from .work import hint_task

logger = logging.getLogger(__name__)

KEPT_SECONDS = 3600
# What the standard bot said for want of the expert is soon forgotten, so that it can be bettered.
STOPGAP_KEPT_SECONDS = 10
# Asking again after this long queues the task again, so a lost one needs no sweep.
LEASE_SECONDS = 2
# Most hints are found so soon that the request which asked can bring them back.
GLANCES, GLANCE_SECONDS = 20, 0.04


def ask_for_hint(*, game: Game, user: Viewer) -> Json | None:
    """What the expert would do on the user's turn, from their view. None while it is thinking."""
    if game.kind != Game.Kind.PRACTICE:
        raise Forbidden("Hints are only for practice games.", code="not_practice")
    snapshot = store.load(game.pk)
    seat = snapshot.seat_of(user.pk if user else None)
    if seat is None:
        raise Forbidden("You have no seat at this table.", code="not_seated")
    if snapshot.turn != seat:
        raise Conflict("Ask for a hint when it is your turn.", code="not_your_turn")
    place = _place(snapshot)
    found = cache.get(place)
    if found is None and cache.add(f"lease:{place}", True, LEASE_SECONDS):
        # With the broker down, asking again queues it once the lease has run out.
        with suppress(OperationalError):
            hint_task(game.pk, snapshot.turn_seq, timezone.now()).apply_async()
            found = _soon(place)
    return found and {"seq": snapshot.seq, **found}


def find_hint(*, game_id: UUID, turn_seq: int, asked_at: float) -> None:
    """Does nothing if that turn is over, or has its hint."""
    with suppress(NotFound):
        snapshot = store.load(game_id)
        open_turn = snapshot.turn_seq == turn_seq and snapshot.turn is not None
        if open_turn and cache.get(_place(snapshot)) is None:
            _think(snapshot, datetime.fromtimestamp(asked_at, UTC))


def _think(snapshot: Snapshot, asked_at: datetime) -> None:
    assert snapshot.state is not None
    view, budget = engine.view(snapshot.state, snapshot.turn), 0
    if wanted := bots.searches("expert", view):
        if kernel.readiness() is Readiness.LOADING:
            return  # It will be there by the time that the player's page asks again.
        budget = play_outs(timezone.now() - asked_at)
    try:
        hint = bots.hint(view, budget=budget, key=secret_key(snapshot, "hint"))
    except Exception:
        logger.exception("The expert's hint failed in game %s", snapshot.setup.id)
        hint = bots.hint(view)
    stopgap = wanted and hint.level != "expert"
    found = {"action": hint.action.to_json(), "reason": hint.reason, "level": hint.level}
    cache.set(_place(snapshot), found, STOPGAP_KEPT_SECONDS if stopgap else KEPT_SECONDS)


def _place(snapshot: Snapshot) -> str:
    return f"hint:{snapshot.setup.id}:{snapshot.turn_seq}"


def _soon(place: str) -> Json | None:
    for _ in range(GLANCES):
        if found := cache.get(place):
            return found
        time.sleep(GLANCE_SECONDS)
    return None
