"""Reading games. Whether the reader may watch is for the caller to check."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import OuterRef, QuerySet, Subquery

from gameplay.refusals import Conflict

from . import presenting, store
from .models import Game, LogEntry
from .presenting import Json
from .records import sheet_of
from .snapshot import Snapshot

Viewer = AbstractBaseUser | AnonymousUser | None


class GameOutcome(NamedTuple):
    sheet: Json
    """The hands that were finished, which after an award or a concession may be none."""
    places: tuple[int, ...] | None
    """By side, where an award or a concession decided them. Otherwise the sheet does."""
    reason: str | None


def game_view(game: Game, user: Viewer) -> Json:
    """The user's seat's view, or a spectator's."""
    return view_for(store.load(game.pk), user)


def view_for(snapshot: Snapshot, user: Viewer) -> Json:
    return presenting.seat_view(snapshot, snapshot.seat_of(user.pk if user else None))


def game_sheet(game: Game) -> Json:
    """The score sheet of the hands finished so far."""
    return sheet_of(store.load(game.pk))


def game_outcome(game: Game) -> GameOutcome:
    snapshot = store.load(game.pk)
    if snapshot.status != Game.Status.FINISHED:
        raise Conflict("A game has an outcome once it has finished.", code="not_finished")
    places, reason = snapshot.ruling or (None, None)
    return GameOutcome(sheet_of(snapshot), places, reason)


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
