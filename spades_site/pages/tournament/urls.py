from django.urls import path
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from spades_site.pages.tournament import (
    draw,
    entries,
    live_tables,
    match,
    overview,
    rules,
    schedule,
    standings,
)

shown_or_posted = require_http_methods(["GET", "HEAD", "POST"])

urlpatterns = [
    path("", require_safe(overview.overview), name="tournament"),
    path("logo/", require_safe(overview.logo), name="tournament-logo"),
    path("draw/", require_safe(draw.draw), name="tournament-draw"),
    path("live/", require_safe(live_tables.live), name="tournament-live"),
    path("schedule/", require_safe(schedule.schedule), name="tournament-schedule"),
    path("standings/", require_safe(standings.standings), name="tournament-standings"),
    path("entries/", require_safe(entries.entries), name="tournament-entries"),
    path("rules/", require_safe(rules.rules), name="tournament-rules"),
    path("rest/", require_POST(entries.rest), name="tournament-rest"),
    path("matches/<int:match_id>/", shown_or_posted(match.match), name="tournament-match"),
    path("matches/<int:match_id>/answer/", require_POST(match.answer), name="tournament-answer"),
]
