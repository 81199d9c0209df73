"""Bringing a tournament's notices up to its revision. It never takes the tournament's lock."""

from datetime import datetime

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from tournaments.events.models import Tournament
from tournaments.matches.models import Bookmark, Told
from tournaments.matches.telling.coming import news_of_matches
from tournaments.matches.telling.reading import people_present
from tournaments.matches.telling.requests import results_to_confirm, seats_on_offer
from tournaments.matches.telling.starts import news_of_cancelling, news_of_start
from tournaments.notices.sending import post

LIVE = (Tournament.Status.OPEN, Tournament.Status.RUNNING)


def tournaments_with_news() -> set[int]:
    """Those that have changed or have a reminder due, and those that have ended since."""
    behind = Tournament.objects.filter(
        Q(bookmark__revision=None)
        | Q(bookmark__revision__lt=F("revision"))
        | Q(bookmark__remind_at__lte=timezone.now()),
        status__in=LIVE,
    )
    ended = Bookmark.objects.exclude(tournament__status__in=LIVE)
    return set(
        behind.order_by().values_list("pk", flat=True).union(ended.values_list("tournament"))
    )


def catch_up(tournament_id: int) -> None:
    """It reads outside any transaction, and writes only if no other worker got there first."""
    now = timezone.now()
    # One query, so that the revision read is never older than the bookmark's.
    found = Tournament.objects.filter(pk=tournament_id).select_related("club", "bookmark")
    tournament = found.first()
    if tournament is None:
        return
    if tournament.status not in LIVE:
        _close(tournament, now)
        return
    mark = getattr(tournament, "bookmark", None)
    if mark is None:
        mark, is_new = Bookmark.objects.get_or_create(tournament=tournament)
        if not is_new:
            return
    is_due = mark.remind_at is not None and mark.remind_at <= now
    if mark.revision == tournament.revision and not is_due:
        return
    if tournament.status == Tournament.Status.OPEN:
        news = news_of_start(tournament, mark.starts_at, now)
    else:
        present = people_present(tournament, now)
        news = news_of_matches(tournament, present, now)
        news.letters += results_to_confirm(tournament, present)
        if tournament.is_online:
            news.letters += seats_on_offer(tournament, now)
    with transaction.atomic():
        as_read = Bookmark.objects.filter(
            pk=mark.pk, revision=mark.revision, remind_at=mark.remind_at
        )
        if as_read.update(
            revision=tournament.revision, starts_at=tournament.starts_at, remind_at=news.remind_at
        ):
            if news.stale:
                Told.objects.filter(pk__in=news.stale).delete()
            Told.objects.bulk_create(news.told)
            if news.letters:
                post(tournament.club_id, news.letters)


@transaction.atomic
def _close(tournament: Tournament, now: datetime) -> None:
    deleted, _kinds = Bookmark.objects.filter(tournament=tournament).delete()
    Told.objects.filter(match__tournament=tournament).delete()
    # A ladder tells its own players when a challenge is called off.
    if deleted and tournament.status == Tournament.Status.CANCELLED and not tournament.one_match:
        post(tournament.club_id, news_of_cancelling(tournament, now))
