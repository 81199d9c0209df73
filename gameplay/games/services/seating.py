"""Who sits where, and who controls the seat."""

import re
from dataclasses import asdict, dataclass

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser

from gameplay import bots
from gameplay.refusals import Conflict, Forbidden, Invalid

from ..draft import Draft, change
from ..models import NAME_LENGTH, STAND_IN_LEVEL, Game, LogEntry
from ..snapshot import SeatState, Snapshot
from .timekeeping import credit_downtime

_BOT_NAMES = ("Hazel", "Otis", "Mabel", "Rufus", "Pearl", "Amos")


@dataclass(frozen=True)
class SeatPlan:
    """With neither a player nor a level the seat is open. With both, it is a bot's own Player."""

    name: str = ""
    player_id: int | None = None
    bot_level: str | None = None


def sit(
    *,
    game: Game,
    user: AbstractBaseUser,
    nonce: str | None = None,
    name: str | None = None,
    seat: int | None = None,
) -> Snapshot:
    """Takes the user's seat, or takes it back from a bot. Sitting twice changes nothing.

    With a `name`, someone who has no seat takes the open `seat`, or else the first open one.
    """
    if nonce is not None and not re.fullmatch("[0-9a-fA-F]{32}", nonce):
        detail = "A nonce is 32 hex digits."
        raise Invalid(detail, fields={"nonce": detail})

    def decide(draft: Draft) -> None:
        index = draft.snapshot.seat_of(user.pk)
        if index is None:
            index = _take_open_seat(draft, user, name, seat)
        before = draft.snapshot
        own = before.seats[index]
        if own.sat and not own.stand_in:
            return
        require_not_over(before)
        require_not_conceded(before, index)
        # Once cards are dealt a nonce could no longer be part of the shuffle.
        counts = nonce and before.setup.use_nonces and before.state is None and not own.nonce
        data = {"nonce": nonce.lower()} if nonce and counts else {}
        draft.add(LogEntry.Kind.SAT, seat=index, actor_id=user.pk, data=data)
        start_if_ready(draft)

    return change(game.pk, decide)


def join(*, game: Game, user: AbstractBaseUser, name: str, seat: int | None = None) -> Snapshot:
    """Takes that seat or the first open one, without sitting yet: the browser adds its nonce."""

    def decide(draft: Draft) -> None:
        if draft.snapshot.seat_of(user.pk) is None:
            _take_open_seat(draft, user, name, seat)

    return change(game.pk, decide)


def _take_open_seat(
    draft: Draft, user: AbstractBaseUser, name: str | None, wanted: int | None
) -> int:
    open_seats = [i for i, seat in enumerate(draft.snapshot.seats) if seat.is_open]
    if not open_seats or name is None:
        raise Forbidden("You have no seat at this table, and none is open.", code="not_seated")
    index = open_seats[0] if wanted is None else wanted
    if index not in open_seats:
        raise Conflict("That seat is not open. Choose another.", code="seat_not_open")
    require_not_over(draft.snapshot)
    data = asdict(SeatPlan(name[:NAME_LENGTH], user.pk))
    draft.add(LogEntry.Kind.SEAT_TAKEN, seat=index, actor_id=user.pk, data=data)
    return index


def fill_with_bots(
    *, game: Game, by: AbstractBaseUser | AnonymousUser, level: str = STAND_IN_LEVEL
) -> Snapshot:
    """Gives every seat that is still open to a bot."""
    if game.host_id is None or game.host_id != by.pk:
        raise Forbidden("Only the host can fill the open seats with bots.", code="not_host")
    require_bot_level(level)

    def decide(draft: Draft) -> None:
        require_not_over(draft.snapshot)
        for index, seat in enumerate(draft.snapshot.seats):
            if seat.is_open:
                data = asdict(SeatPlan(bot_name(index), bot_level=level))
                draft.add(LogEntry.Kind.SEAT_TAKEN, seat=index, actor_id=by.pk, data=data)
        start_if_ready(draft)

    return change(game.pk, decide)


def hand_to_bot(
    *, game: Game, seat: int, by: AbstractBaseUser | None, level: str | None = None
) -> Snapshot:
    """A bot plays for the seat's person until they sit. The caller decides whether `by` may ask."""
    stand_in = level or game.stand_in_level
    require_bot_level(stand_in)

    def decide(draft: Draft) -> None:
        held = require_seat(draft.snapshot, seat)
        require_not_over(draft.snapshot)
        if held.is_open:
            raise Conflict("Nobody has that seat, so a bot cannot stand in.", code="seat_open")
        if not held.bot:
            actor_id = by.pk if by else None
            draft.add(LogEntry.Kind.STAND_IN, seat=seat, actor_id=actor_id, bot_level=stand_in)
            start_if_ready(draft)

    return change(game.pk, decide)


def start_if_ready(draft: Draft) -> None:
    snapshot = draft.snapshot
    ready = all(seat.sat or seat.bot for seat in snapshot.seats) and not snapshot.pause
    if snapshot.status == Game.Status.WAITING and ready:
        if any(seat.absent_since for seat in snapshot.seats):
            credit_downtime(draft)
        draft.add(LogEntry.Kind.STARTED)


def own_seat(snapshot: Snapshot, player_id: int | None) -> int:
    seat = snapshot.seat_of(player_id)
    if seat is None:
        raise Forbidden("You have no seat at this table.", code="not_seated")
    return seat


def require_seat(snapshot: Snapshot, seat: int) -> SeatState:
    if seat not in range(len(snapshot.seats)):
        raise Invalid(f"This table has no seat {seat}.")
    return snapshot.seats[seat]


def require_not_conceded(snapshot: Snapshot, seat: int) -> None:
    if snapshot.side_of(seat) in snapshot.conceded:
        raise Conflict("That side has conceded, and a bot plays its cards.", code="conceded")


def require_not_over(snapshot: Snapshot) -> None:
    if snapshot.is_over:
        raise Conflict("This game is over.", code="game_over")


def require_bot_level(level: str) -> None:
    if level not in bots.LEVELS:
        raise Invalid(f"A bot's level is one of {', '.join(bots.LEVELS)}.", code="unknown_bot")


def bot_name(seat: int) -> str:
    return _BOT_NAMES[seat]
