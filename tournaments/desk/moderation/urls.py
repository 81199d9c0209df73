from django.urls import path

from tournaments.desk.moderation import reports, sanctions
from tournaments.desk.moderation.shared_seats import shared_seats
from tournaments.desk.shell import View, club_page
from tournaments.players.roles import Power

_PAGES: list[tuple[str, View, str]] = [
    ("reports/", reports.queue, "moderation_reports"),
    ("reports/<int:pk>/", reports.report, "moderation_report"),
    ("reports/<int:pk>/dismiss/", reports.dismiss, "moderation_report_dismiss"),
    (
        "reports/<int:pk>/messages/<int:message_id>/remove/",
        reports.remove,
        "moderation_report_remove",
    ),
    ("sanctions/", sanctions.sanctions, "moderation_sanctions"),
    ("sanctions/new/<slug:slug>/<int:player_id>/", sanctions.impose, "moderation_sanction_impose"),
    ("sanctions/<int:pk>/lift/", sanctions.lift, "moderation_sanction_lift"),
    ("shared/", shared_seats, "moderation_shared_seats"),
]
urlpatterns = [
    path(route, club_page(Power.MODERATE, view), name=name) for route, view, name in _PAGES
]
