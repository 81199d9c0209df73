"""What a director does to a game. Whether `by` may is for the caller to decide."""

from dataclasses import asdict

from django.contrib.auth.base_user import AbstractBaseUser

from gameplay.refusals import Conflict, Invalid

from ..draft import Draft, change
from ..models import NAME_LENGTH, Game, LogEntry
from ..snapshot import Snapshot
from .creating import MAX_CLOCK_SECONDS
from .ending import checked_reason, settle_concessions
from .seating import (
    SeatPlan,
    bot_name,
    require_bot_level,
    require_not_conceded,
    require_not_over,
    require_seat,
    start_if_ready,
)
from .timekeeping import credit_downtime, time_lost


def pause_game(*, game: Game, reason: str = "", by: AbstractBaseUser | None = None) -> Snapshot:
    """Stops every clock, person and bot. Pausing twice changes nothing.

    Before the deal the status stays `waiting`, so `Game.paused` is what tells of any pause.
    """
    data = {"reason": checked_reason(reason)}

    def decide(draft: Draft) -> None:
        require_not_over(draft.snapshot)
        if not draft.snapshot.pause:
            credit_downtime(draft)
            draft.add(LogEntry.Kind.PAUSED, actor_id=by.pk if by else None, data=data)

    return change(game.pk, decide)


def resume_game(*, game: Game, by: AbstractBaseUser | None = None) -> Snapshot:
    """Each clock goes on from where it stopped. A game that is not paused stays as it is."""

    def decide(draft: Draft) -> None:
        if pause := draft.snapshot.pause:
            lost = time_lost(draft.snapshot, [(pause.since, draft.now)])
            draft.add(LogEntry.Kind.RESUMED, actor_id=by.pk if by else None, data=lost)
            start_if_ready(draft)

    return change(game.pk, decide)


def add_time(
    *, game: Game, seconds: int, seat: int | None = None, by: AbstractBaseUser | None = None
) -> Snapshot:
    """Adds to a seat's bank, or to the game's limit, even during the hand in which it ran out."""
    if not 1 <= seconds <= MAX_CLOCK_SECONDS:
        detail = f"Add from 1 to {MAX_CLOCK_SECONDS} seconds."
        raise Invalid(detail, fields={"seconds": detail})

    def decide(draft: Draft) -> None:
        require_not_over(draft.snapshot)
        _require_a_clock(draft.snapshot, seat)
        credit_downtime(draft)
        actor_id, data = by.pk if by else None, {"seconds": seconds}
        draft.add(LogEntry.Kind.TIME_ADDED, seat=seat, actor_id=actor_id, data=data)

    return change(game.pk, decide)


def _require_a_clock(snapshot: Snapshot, seat: int | None) -> None:
    state = snapshot.state
    if seat is not None:
        if not require_seat(snapshot, seat).is_person or snapshot.setup.turn_seconds is None:
            raise Conflict("That seat has no clock to add to.", code="no_clock")
    elif not snapshot.setup.rules.ending.max_minutes:
        raise Conflict("This game has no time limit to add to.", code="no_clock")
    elif state and state.time_up not in (None, state.hand_number):
        raise Conflict("Time ran out in an earlier hand. This one breaks a tie.", code="time_up")


def replace_player(
    *,
    game: Game,
    seat: int,
    player_id: int | None,
    name: str,
    bot_level: str | None = None,
    by: AbstractBaseUser | None = None,
) -> Snapshot:
    """Gives the seat, its cards and a full bank to another person, or to a bot of its own.

    A person counts as absent until they sit. A stand-in that is in play goes on until then.
    """
    if bot_level is not None:
        require_bot_level(bot_level)
    elif player_id is None:
        raise Invalid("Name a player or a bot to take the seat.")

    def decide(draft: Draft) -> None:
        before = draft.snapshot
        old = require_seat(before, seat)
        require_not_over(before)
        require_not_conceded(before, seat)
        if (old.player_id, old.bot_level) == (player_id, bot_level):
            return
        others = (other for index, other in enumerate(before.seats) if index != seat)
        if player_id is not None and any(other.player_id == player_id for other in others):
            raise Conflict(f"{name} already has a seat at this table.", code="already_seated")
        who = SeatPlan(name[:NAME_LENGTH] or bot_name(seat), player_id, bot_level)
        draft.add(
            LogEntry.Kind.REPLACED, seat=seat, actor_id=by.pk if by else None, data=asdict(who)
        )
        settle_concessions(draft, before.side_of(seat))
        start_if_ready(draft)

    return change(game.pk, decide)
