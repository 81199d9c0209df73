"""Adding to a game's log: decide in memory, then write, and let `(game, seq)` settle any race."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from itertools import zip_longest
from typing import Any
from uuid import UUID

from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from gameplay.refusals import Conflict

from . import clock, signals, store
from .folding import fold
from .models import Game, LogEntry, Seat
from .snapshot import SeatState, Snapshot
from .work import task_after

ATTEMPTS = 8


class Outpaced(Exception):
    """Someone else added to the log first, so nothing was written."""


class Draft:
    """Entries that are not written yet, and the game as it will be once they are."""

    def __init__(self, base: Snapshot) -> None:
        self.base = base
        self.snapshot = base
        self.now = timezone.now()
        self._entries: list[LogEntry] = []
        self._steps: list[Snapshot] = []

    def add(
        self,
        kind: LogEntry.Kind,
        *,
        seat: int | None = None,
        actor_id: int | None = None,
        bot_level: str = "",
        budget: int | None = None,
        data: dict[str, Any] | None = None,
    ) -> None:
        self.now = timezone.now()
        entry = LogEntry(
            game_id=self.base.setup.id,
            seq=self.snapshot.seq + 1,
            at=self.now,
            kind=kind,
            seat=seat,
            actor_id=actor_id,
            bot_level=bot_level,
            budget=budget,
            data=data or {},
        )
        after = fold(self.snapshot, entry)
        entry.next_seat, entry.awaits, entry.due = after.turn, clock.awaits(after), clock.due(after)
        self.snapshot = after
        self._entries.append(entry)
        self._steps.append(after)

    def commit(self, *, queue_bots: bool = True) -> Snapshot:
        if not self._entries:
            return self.snapshot
        try:
            self._write()
        except IntegrityError as error:
            raise Outpaced from error
        store.keep_once_committed(self._steps)
        transaction.on_commit(partial(_announce, self.base, self.snapshot), robust=True)
        if queue_bots:
            queue_bots_turn(self.snapshot)
        return self.snapshot

    def _write(self) -> None:
        game_id, summary = self.base.setup.id, _summary(self.snapshot)
        summary_changed = summary != _summary(self.base)
        first, *rest = self._entries
        seats = _changed_seats(self.base, self.snapshot)
        # A lone INSERT needs no transaction, but a caller's needs a savepoint to survive a clash.
        alone = not (rest or seats or summary_changed or connection.in_atomic_block)
        with nullcontext() if alone else transaction.atomic():
            first.save(force_insert=True)
            LogEntry.objects.bulk_create(rest)
            Seat.objects.bulk_create(
                seats,
                update_conflicts=True,
                unique_fields=["game", "index"],
                update_fields=_SEAT_COLUMNS,
            )
            if summary_changed:
                Game.objects.filter(pk=game_id).update(**summary)


def change(
    game_id: UUID, decide: Callable[[Draft], None], *, reaching: int | None = None
) -> Snapshot:
    """Writes what `decide` adds, asking again if the game moved on meanwhile.

    With `reaching`, the first attempt trusts a kept state as new as that entry, and reads nothing.
    """
    for _ in range(ATTEMPTS):
        draft = Draft(store.load(game_id, reaching=reaching))
        decide(draft)
        # Only a write proves that a kept state is current, and the asker may have lost the seat.
        if reaching is None or draft.snapshot is not draft.base:
            with suppress(Outpaced):
                return draft.commit()
        reaching = None
    raise Conflict("The game is changing too fast. Try again.", code="busy")


def queue_bots_turn(snapshot: Snapshot) -> None:
    awaits = clock.awaits(snapshot)
    if awaits in (LogEntry.Awaits.BOT, LogEntry.Awaits.ONLY_BOTS):
        task = task_after(snapshot.setup.id, snapshot.seq, awaits)
        transaction.on_commit(task.apply_async, robust=True)


def _summary(snapshot: Snapshot) -> dict[str, Any]:
    summary: dict[str, Any] = {
        "status": snapshot.status,
        "paused": snapshot.pause is not None,
        "downtime_counted_to": snapshot.downtime_counted_to,
    }
    if snapshot.state is not None:
        summary["hand_number"] = snapshot.hand_number
        summary["scores"] = list(snapshot.state.ledger.display_scores)
    return summary


_SEAT_COLUMNS = ("name", "player_id", "bot_level", "has_sat", "has_stand_in", "absent_since")


def _changed_seats(before: Snapshot, after: Snapshot) -> list[Seat]:
    def row(seat: SeatState) -> dict[str, object]:
        who = (seat.name, seat.player_id, seat.bot_level or "")
        presence = (seat.sat, seat.stand_in is not None, seat.absent_since)
        return dict(zip(_SEAT_COLUMNS, (*who, *presence), strict=True))

    return [
        Seat(game_id=after.setup.id, index=index, side=after.side_of(index), **row(new))
        for index, (old, new) in enumerate(zip_longest(before.seats, after.seats))
        if old is not new and (old is None or row(old) != row(new))
    ]


def _announce(before: Snapshot, after: Snapshot) -> None:
    game_id = after.setup.id
    signals.game_changed.send_robust(Game, game_id=game_id, seq=after.seq)
    if before.state is None and after.state is not None:
        signals.game_started.send_robust(Game, game_id=game_id)
    if after.status == Game.Status.FINISHED:
        signals.game_finished.send_robust(Game, game_id=game_id)
