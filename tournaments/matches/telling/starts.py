"""Before any match is drawn, it is the tournament that starts soon, is moved or is cancelled."""

from datetime import datetime

from django.utils.translation import gettext as _

from tournaments.events.models import Entry, Tournament
from tournaments.matches.telling.coming import SOON, News
from tournaments.notices.kinds import Kind
from tournaments.notices.sending import Letter


def news_of_start(tournament: Tournament, was: datetime | None, now: datetime) -> News:
    """`was` is its start when this was last asked."""
    at, path = tournament.starts_at, tournament.get_absolute_url()
    if at is None or at <= now:
        return News()
    # Check-in may open long before, but the last hour is when a reminder is of use.
    remind_at = at - SOON
    key = f"start-{tournament.pk}-{at.timestamp():.0f}" if remind_at <= now else ""
    news = News(remind_at=None if key else remind_at)
    if was and was != at:
        kind, subject, registered_by = Kind.MATCH_MOVED, _("%s was moved"), now
    elif key:
        kind, subject, registered_by = Kind.STARTS_SOON, _("%s starts soon"), remind_at
    else:
        return news
    body = _("Check in before the start to keep your place.") if tournament.check_in_minutes else ""
    news.letters = [
        Letter(player, kind, subject % tournament.name, body, path, at, key)
        for player in _registered(tournament, registered_by)
    ]
    return news


def news_of_cancelling(tournament: Tournament, now: datetime) -> list[Letter]:
    subject, why = _("%s was cancelled") % tournament.name, tournament.cancel_reason
    path, key = tournament.get_absolute_url(), f"cancelled-{tournament.pk}"
    return [
        Letter(player, Kind.MATCH_MOVED, subject, why, path, key=key)
        for player in _registered(tournament, now)
    ]


def _registered(tournament: Tournament, by: datetime) -> list[int]:
    active = Entry.Status.ACTIVE
    placed = tournament.places.filter(entry__status=active, entry__registered_at__lte=by)
    alone = tournament.waiting.filter(status=active, registered_at__lte=by)
    return [*placed.values_list("player", flat=True), *alone.values_list("player", flat=True)]
