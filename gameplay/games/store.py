"""Folded games, kept in this process's memory and caught up from the log.

Only committed states are kept, so whatever is here is true, though it may be behind.
"""

import threading
import time
from collections import OrderedDict, deque
from collections.abc import Sequence
from functools import partial
from uuid import UUID

from django.db import transaction

from gameplay.refusals import NotFound

from .folding import fold
from .models import Game, LogEntry
from .snapshot import Snapshot, before_the_log

MAX_GAMES = 2000
# Enough for sockets to be shown each of a run of bot moves, however fast they were made.
STEPS_KEPT = 12
# Erasing a player rewrites the logs of games that are over, perhaps from another process.
OVER_KEPT_SECONDS = 60

# Each game's last states, and when the newest was kept.
_games: OrderedDict[UUID, tuple[tuple[Snapshot, ...], float]] = OrderedDict()
_lock = threading.Lock()


def load(game_id: UUID, *, reaching: int | None = None) -> Snapshot:
    """The game as it stands, or with `reaching`, any state at least as new as that entry."""
    steps = () if reaching is None else kept(game_id, reaching=reaching)
    return (steps or recent(game_id))[-1]


def recent(game_id: UUID) -> Sequence[Snapshot]:
    """The game as it stands, after the few states before it."""
    known = kept(game_id, reaching=0)
    if not known:
        return _fold(_beginning(game_id), _log(game_id, 0))
    # Reading the last known entry again shows whether the game has been deleted since.
    entries = _log(game_id, known[-1].seq)
    if not entries:
        forget(game_id)
        return recent(game_id)
    return (*known, *_fold(known[-1], entries[1:]))


def kept(game_id: UUID, *, reaching: int) -> Sequence[Snapshot]:
    """The states in memory, oldest first, or none if they stop short of that entry. No query."""
    with _lock:
        steps, kept_at = _games.get(game_id, ((), 0))
        if steps and steps[-1].is_over and time.time() - kept_at > OVER_KEPT_SECONDS:
            del _games[game_id]
            return ()
    return steps if steps and steps[-1].seq >= reaching else ()


def keep_once_committed(steps: Sequence[Snapshot]) -> None:
    transaction.on_commit(partial(_keep, steps))


def forget(game_id: UUID) -> None:
    with _lock:
        _games.pop(game_id, None)


def _beginning(game_id: UUID) -> Snapshot:
    game = Game.objects.filter(pk=game_id).first()
    if game is None:
        raise NotFound("There is no such game.")
    return before_the_log(game)


def _log(game_id: UUID, first_seq: int) -> list[LogEntry]:
    entries = LogEntry.objects.filter(game_id=game_id, seq__gte=first_seq)
    return list(entries.order_by("seq"))


def _fold(snapshot: Snapshot, entries: list[LogEntry]) -> Sequence[Snapshot]:
    steps: deque[Snapshot] = deque(maxlen=STEPS_KEPT)
    for entry in entries:
        snapshot = fold(snapshot, entry)
        steps.append(snapshot)
    if steps:
        keep_once_committed(steps)
    return steps


def _keep(steps: Sequence[Snapshot]) -> None:
    game_id = steps[0].setup.id
    with _lock:
        known, _kept_at = _games.pop(game_id, ((), 0))
        newer = (step for step in steps if not known or step.seq > known[-1].seq)
        _games[game_id] = (*known, *newer)[-STEPS_KEPT:], time.time()
        while len(_games) > MAX_GAMES:
            _games.popitem(last=False)
