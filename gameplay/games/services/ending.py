"""Ending a game before its cards do: abandoning, awarding and conceding."""

from collections.abc import Sequence

from django.contrib.auth.base_user import AbstractBaseUser

from gameplay.refusals import Conflict, Invalid

from ..draft import Draft, change
from ..models import Game, LogEntry
from ..places import places_with_concessions
from ..presenting import side_names
from ..snapshot import Snapshot
from .seating import own_seat, require_not_conceded, require_not_over

MAX_REASON_LENGTH = 500


def abandon_game(*, game: Game, reason: str) -> None:
    """Stops a game with no result. One that is already over stays as it is."""

    def decide(draft: Draft) -> None:
        if not draft.snapshot.is_over:
            draft.add(LogEntry.Kind.ABANDONED, data={"reason": reason})

    game.status = change(game.pk, decide).status


def award_game(
    *, game: Game, places: Sequence[int], reason: str, by: AbstractBaseUser | None = None
) -> Snapshot:
    """Finishes an open game, dealt or not. `places` go by side, from 1, and may be shared.

    Whether `by` may is for the caller to decide.
    """
    data = {"places": list(places), "reason": checked_reason(reason) or "The game was awarded."}

    def decide(draft: Draft) -> None:
        require_not_over(draft.snapshot)
        sides = draft.snapshot.setup.rules.sides
        if len(places) != sides or 1 not in places or not set(places) <= set(range(1, sides + 1)):
            detail = f"Give each of the {sides} sides a place from 1 to {sides}, with one first."
            raise Invalid(detail, fields={"places": detail})
        draft.add(LogEntry.Kind.AWARDED, actor_id=by.pk if by else None, data=data)

    after = change(game.pk, decide)
    game.status = after.status
    return after


def concede(*, game: Game, user: AbstractBaseUser) -> Snapshot:
    """Offers to give up. The user's side concedes once each of its people has offered."""

    def decide(draft: Draft) -> None:
        seat = _seat_in_play(draft.snapshot, user)
        if not draft.snapshot.seats[seat].conceding:
            draft.add(LogEntry.Kind.CONCEDING, seat=seat, actor_id=user.pk)
            settle_concessions(draft, draft.snapshot.side_of(seat))

    return change(game.pk, decide)


def play_on(*, game: Game, user: AbstractBaseUser) -> Snapshot:
    """Takes back an offer to concede that the rest of the side has not yet joined."""

    def decide(draft: Draft) -> None:
        seat = _seat_in_play(draft.snapshot, user)
        require_not_conceded(draft.snapshot, seat)
        if draft.snapshot.seats[seat].conceding:
            draft.add(LogEntry.Kind.PLAYING_ON, seat=seat, actor_id=user.pk)

    return change(game.pk, decide)


def _seat_in_play(snapshot: Snapshot, user: AbstractBaseUser) -> int:
    seat = own_seat(snapshot, user.pk)
    require_not_over(snapshot)
    if snapshot.state is None:
        raise Conflict("A game can be conceded once it has started.", code="not_started")
    return seat


def settle_concessions(draft: Draft, side: int) -> None:
    """With other sides still in contention, bots play a conceded side's cards to the end."""
    people = draft.snapshot.people_of(side)
    if not (people and all(seat.conceding for seat in people)):
        return
    draft.add(LogEntry.Kind.CONCEDED, data={"side": side})
    after = draft.snapshot
    assert after.state is not None
    left = [each for each in range(after.setup.rules.sides) if each not in after.conceded]
    # Outside an event, nobody cares in what order the remaining bots would finish.
    matters = after.setup.kind == Game.Kind.MATCH or any(map(after.people_of, left))
    if len(left) == 1 or not matters:
        places = places_with_concessions(after.state.ledger, after.conceded)
        reason = f"{side_names(after)[side]} conceded."
        draft.add(LogEntry.Kind.AWARDED, data={"places": list(places), "reason": reason})


def checked_reason(reason: str) -> str:
    if len(reason) > MAX_REASON_LENGTH:
        detail = f"A reason has at most {MAX_REASON_LENGTH} characters."
        raise Invalid(detail, fields={"reason": detail})
    return str(reason).strip()
