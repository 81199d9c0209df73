import logging
import random
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.utils import timezone

from gameplay import bots
from gameplay import rules as engine
from gameplay.refusals import NotFound
from gameplay.rules.actions import Choose

from .. import clock, store
from ..draft import Draft, Outpaced
from ..models import LogEntry
from ..snapshot import Snapshot
from ..thinking import play_outs, secret_key
from .timekeeping import keep_time

logger = logging.getLogger(__name__)


def play_bots(*, game_id: UUID, seq: int) -> None:
    """Plays the bots' turns that follow entry `seq`, unless the game has moved on from it."""
    # Whoever outpaces us has queued the next bot's turn, so there is nothing to retry.
    with suppress(NotFound, Outpaced):
        snapshot = store.load(game_id)
        if snapshot.seq != seq:
            return
        waited = timezone.now() - snapshot.at
        if clock.awaits(snapshot) == LogEntry.Awaits.ONLY_BOTS:
            _play_out_the_hand(snapshot, waited)
        # People see each move as soon as it is made, however long the next bot thinks.
        while clock.awaits(snapshot) == LogEntry.Awaits.BOT:
            draft = Draft(snapshot)
            _take_turn(draft, waited)
            snapshot = draft.commit(queue_bots=False)


def _play_out_the_hand(snapshot: Snapshot, waited: timedelta) -> None:
    """Committing queues the next hand behind other games' hands, so all tables advance."""
    draft = Draft(snapshot)
    while not draft.snapshot.is_over and draft.snapshot.hand_number == snapshot.hand_number:
        _take_turn(draft, waited)
    draft.commit()


def _take_turn(draft: Draft, waited: timedelta) -> None:
    keep_time(draft)
    turn = draft.snapshot.turn
    level = None if turn is None else draft.snapshot.seats[turn].bot
    assert level is not None
    add_bot_move(draft, level, waited)


def add_bot_move(draft: Draft, level: str, waited: timedelta) -> None:
    """`waited` is how long the work was queued, which is the measure of the site's load."""
    snapshot = draft.snapshot
    assert snapshot.state is not None
    view, key = engine.view(snapshot.state, snapshot.turn), secret_key(snapshot, "bot move")
    add = partial(draft.add, LogEntry.Kind.MOVE, seat=snapshot.turn, bot_level=level)
    # With a budget of nothing, the expert moves as the standard bot does.
    budgets: list[int | None] = [0 if level in bots.SEARCHERS else None]
    unattended = clock.awaits(snapshot) == LogEntry.Awaits.ONLY_BOTS
    if bots.searches(level, view) and (allowed := play_outs(waited, unattended=unattended)):
        budgets.insert(0, allowed)
    for budget in budgets:
        try:
            action = bots.choose(level, view, random.Random(key), budget=budget or 0, key=key)
            add(data=action.to_json(), budget=budget)
        except Exception:
            # A retry would draw the same numbers and fail alike, stalling the table and its event.
            logger.exception(
                "The %s bot failed in game %s at %d", level, snapshot.setup.id, snapshot.seq
            )
        else:
            return
    add(data=_any_legal_action(view).to_json())


def _any_legal_action(view: engine.View) -> engine.Action:
    action = view.legal[0]
    if isinstance(action, Choose) and view.hand:
        return replace(action, cards=view.hand[: action.choose])
    return action
