"""What happens when people do not act in time."""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from gameplay.refusals import NotFound

from .. import clock, store
from ..draft import Draft, Outpaced
from ..models import LogEntry
from .bot_turns import add_bot_move
from .timekeeping import call_time, credit_downtime

TIMEOUTS_BEFORE_TAKEOVER = 2
# Even an idle site may take this long to notice that a clock has run out.
SWEEP_INTERVAL = timedelta(seconds=1)


def check_clock(*, game_id: UUID, seq: int) -> None:
    """Does nothing if the game has moved on from entry `seq`, or nothing is due."""
    with suppress(NotFound, Outpaced):
        draft = Draft(store.load(game_id))
        if draft.base.seq == seq and not draft.base.is_over:
            _enforce(draft)
            draft.commit()


def _enforce(draft: Draft) -> None:
    given_up_at = clock.given_up_at(draft.base)
    if given_up_at and given_up_at <= draft.now:
        reason = f"Nobody moved for {clock.IDLE_LIMIT.days} days."
        draft.add(LogEntry.Kind.ABANDONED, data={"reason": reason})
        return
    seat = draft.base.turn
    if seat is None:
        return
    credit_downtime(draft)
    call_time(draft)
    deadline = clock.deadline(draft.snapshot)
    if deadline and deadline <= draft.now:
        level = draft.base.setup.stand_in_level
        add_bot_move(draft, level, draft.now - deadline - SWEEP_INTERVAL)
        after = draft.snapshot
        if after.seats[seat].timeouts_in_a_row >= TIMEOUTS_BEFORE_TAKEOVER and not after.is_over:
            draft.add(LogEntry.Kind.STAND_IN, seat=seat, bot_level=level)
