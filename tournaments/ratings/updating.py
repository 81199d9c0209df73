"""Keeping each club's ratings up to date, in short steps that any worker may take."""

import time
from collections import Counter
from collections.abc import Iterator

from django.db import transaction

from tournaments.events.lookout import tournaments_owing
from tournaments.events.models import Tournament
from tournaments.players.clubs import lock_club
from tournaments.players.models import Club
from tournaments.ratings.models import Backlog, Bookmark, Performance, Rating
from tournaments.ratings.reading import read_step, unread_tournaments
from tournaments.ratings.replaying import replay_step


def clubs_behind() -> list[tuple[int, int]]:
    """Each with the sum of its unread tournaments' revisions."""
    news = Counter(dict.fromkeys(Backlog.objects.values_list("club", flat=True), 0))
    if ids := tournaments_owing("ratings", unread_tournaments()):
        unread = Tournament.objects.filter(pk__in=ids)
        for club_id, revision in unread.values_list("club", "history_revision"):
            news[club_id] += revision
    return sorted(news.items())


def update_club(club_id: int, seconds: float | None = None) -> None:
    """Whatever is not done within `seconds` is still owed."""
    began = time.monotonic()
    for _step in _steps(club_id):
        if seconds is not None and time.monotonic() - began > seconds:
            return


@transaction.atomic
def forget_club(club: Club) -> None:
    """Throw away all that was derived, so that it is owed again from the results."""
    lock_club(club.pk)
    for model in (Performance, Rating, Backlog):
        model.objects.filter(club=club).delete()
    Bookmark.objects.filter(tournament__club=club).delete()


def _steps(club_id: int) -> Iterator[None]:
    """All reading comes first, so that many changes cost one replay."""
    unread = unread_tournaments().filter(club=club_id).order_by("pk")
    for tournament_id in list(unread.values_list("pk", flat=True)):
        while read_step(club_id, tournament_id):
            yield
        yield
    while Backlog.objects.filter(club=club_id).exists() and replay_step(club_id):
        yield
