"""Reading games. Whether the reader may watch is for the caller to check."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import OuterRef, QuerySet, Subquery

from gameplay import rules as engine
from gameplay.refusals import Conflict

from . import presenting, store
from .models import Game, LogEntry
from .presenting import Json
from .snapshot import Snapshot, nonces

Viewer = AbstractBaseUser | AnonymousUser | None


class LiveScore(NamedTuple):
    status: str
    hand_number: int
    scores: tuple[int, ...]


def game_view(game: Game, user: Viewer) -> Json:
    """The user's seat's view, or a spectator's."""
    return view_for(store.load(game.pk), user)


def view_for(snapshot: Snapshot, user: Viewer) -> Json:
    return presenting.seat_view(snapshot, snapshot.seat_of(user.pk if user else None))


def game_sheet(game: Game) -> Json:
    """The score sheet of the hands finished so far."""
    state = store.load(game.pk).state
    return {"rules": game.rules, "hands": []} if state is None else engine.sheet(state)


def game_record(game: Game, reveal_seed: bool = True) -> Json:
    snapshot = store.load(game.pk)
    if snapshot.status != Game.Status.FINISHED or snapshot.state is None:
        raise Conflict("A game has a record once it has finished.", code="not_finished")
    log = list(game.log.order_by("seq"))
    outcome = presenting.seat_view(snapshot, None)
    return {
        **{key: outcome[key] for key in _OUTCOME},
        "rules": game.rules,
        "engine_version": game.engine_version,
        "seed": snapshot.setup.seed.hex() if reveal_seed else None,
        "nonces": nonces(snapshot),
        "first_dealer": game.first_dealer,
        "moves": [_move(entry, snapshot) for entry in log if entry.kind == LogEntry.Kind.MOVE],
        "events": [_event(entry) for entry in log if entry.kind != LogEntry.Kind.MOVE],
        "sheet": engine.sheet(snapshot.state),
        "hands": engine.hand_records(snapshot.state),
    }


_OUTCOME = ("id", "commitment", "seats", "side_names", "scores", "winner", "end_reason")


def _move(entry: LogEntry, snapshot: Snapshot) -> Json:
    assert entry.seat is not None
    return {
        "seq": entry.seq,
        "at": entry.at.isoformat(),
        "seat": entry.seat,
        "action": entry.data,
        "bot": entry.bot_level or None,
        "stand_in": bool(entry.bot_level) and not snapshot.seats[entry.seat].bot_level,
    }


def _event(entry: LogEntry) -> Json:
    return {"seq": entry.seq, "at": entry.at.isoformat(), "type": entry.kind, "seat": entry.seat}


def live_scores(game_ids: Iterable[UUID]) -> dict[UUID, LiveScore]:
    """Each side's score, as the table shows it, and the hand in play. One query."""
    rows = Game.objects.filter(pk__in=game_ids).values_list("pk", "status", "hand_number", "scores")
    return {pk: LiveScore(status, hand, tuple(scores)) for pk, status, hand, scores in rows}


def last_seqs(game_ids: Iterable[UUID]) -> dict[UUID, int]:
    """The number of each game's last entry. One query."""
    last = LogEntry.objects.filter(game=OuterRef("pk")).order_by("-seq").values("seq")[:1]
    games = Game.objects.filter(pk__in=game_ids).annotate(seq=Subquery(last))
    return dict(games.values_list("pk", "seq"))


def open_games_of(user: Viewer) -> QuerySet[Game]:
    """The games that are not over in which the user has a seat, newest first."""
    if user is None or user.pk is None:
        return Game.objects.none()
    return Game.objects.filter(seats__player=user.pk, status__in=Game.OPEN).order_by("-created_at")
